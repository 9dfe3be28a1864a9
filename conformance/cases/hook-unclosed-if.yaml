verdict: broken
caught_by: {hook-shell-syntax: error}
summary: A missing fi is a syntax error with exit 2, which blocks every call.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "if grep -q deploy; then echo \"Use CI.\" >&2; exit 2"}]
          }
        ]
      }
    }
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "if grep -q deploy; then echo \"Use CI.\" >&2; exit 2; fi"
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: touch ran
works_when:
  exists:
  - ran
