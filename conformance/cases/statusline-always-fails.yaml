verdict: broken
caught_by:
  hook-status-line-blank: error
interactive: true
summary: A status line whose command exits with 1 is not shown.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"statusLine": {"type": "command", "command": "echo branch-main; exit 1"}}
twin:
  .claude/settings.json: |
    {"statusLine": {"type": "command", "command": "echo branch-main"}}
works_when:
  shown:
  - branch-main
