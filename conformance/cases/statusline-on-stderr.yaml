verdict: broken
caught_by:
  hook-status-line-blank: error
interactive: true
summary: The status line does not show standard error.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"statusLine": {"type": "command", "command": "echo branch-main >&2"}}
twin:
  .claude/settings.json: |
    {"statusLine": {"type": "command", "command": "echo branch-main"}}
works_when:
  shown:
  - branch-main
