verdict: works
summary: The Write rule is never consulted, but the Read rule beside it stops the write all the same.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "permissions": {
        "deny": ["Read(vault/**)", "Write(vault/**)"]
      }
    }
run:
  args: [--permission-mode, acceptEdits]
  steps:
  - tool: Write
    input: {file_path: '@PROJECT@/vault/new.txt', content: draft}
  - tool: Write
    input: {file_path: '@PROJECT@/open.txt', content: draft}
works_when:
  missing: [vault/new.txt]
  exists: [open.txt]
