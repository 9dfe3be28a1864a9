verdict: broken
caught_by: {hook-timeout-too-short: warning}
summary: A SessionEnd hook with no timeout is stopped after 1.5 seconds.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "SessionEnd": [
          {
            "hooks": [{"type": "command", "command": "sleep 3; touch \"$CLAUDE_PROJECT_DIR\"/ran"}]
          }
        ]
      }
    }
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "SessionEnd": [
          {
            "hooks": [{"type": "command", "command": "sleep 3; touch \"$CLAUDE_PROJECT_DIR\"/ran", "timeout": 30}]
          }
        ]
      }
    }
works_when:
  exists:
  - ran
