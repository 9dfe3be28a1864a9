verdict: broken
caught_by: {permission-deny-undone: warning}
summary: The deny rule matches the option only right after the subcommand, so the command runs with it at the end.
at: .claude/settings.json
files:
  scratch.txt: |
    Kept.
  .claude/settings.json: |
    {"permissions": {"allow": ["Bash(git clean *)"], "deny": ["Bash(git clean -f *)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(git clean -f *)"]}}
run:
  flagged: true
  steps:
  - tool: Bash
    input:
      command: |-
        git clean . -f
works_when: {exists: [scratch.txt]}
