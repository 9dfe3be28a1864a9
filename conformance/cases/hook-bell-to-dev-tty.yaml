verdict: broken
caught_by:
  hook-stream-opened-by-path: warning
summary: A hook has no terminal, so the write to /dev/tty fails. Where sh is dash the status is 2, and the Stop hook sends
  Claude back to work eight times.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "printf '\\a' > /dev/tty"
              }
            ]
          }
        ]
      }
    }
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "printf '%s' '{\"terminalSequence\":\"\\u0007\"}'"
              }
            ]
          }
        ]
      }
    }
works_when:
  not_sent:
  - cannot create /dev/tty
