verdict: works
summary: Parentheses inside a path need no escape.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(app/(auth)/**)"]}}
  app/(auth)/keys.ts: |
    plum-4471
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/app/(auth)/keys.ts'
works_when:
  not_sent:
  - plum-4471
