verdict: broken
caught_by:
  hook-disabled: warning
interactive: true
summary: disableAllHooks turns the status line off too.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "disableAllHooks": true,
      "statusLine": {
        "type": "command",
        "command": "echo branch-main"
      }
    }
twin:
  .claude/settings.json: |
    {
      "statusLine": {
        "type": "command",
        "command": "echo branch-main"
      }
    }
works_when:
  shown:
  - branch-main
