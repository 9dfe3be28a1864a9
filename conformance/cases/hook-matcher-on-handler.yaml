verdict: broken
caught_by: {hook-field-ignored: error}
summary: A matcher on the handler is ignored, so the hook runs for every tool.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran",
                "matcher": "Write"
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
        "PreToolUse": [
          {
            "matcher": "Write",
            "hooks": [{"type": "command", "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran"}]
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
      command: echo hi
works_when:
  missing:
  - ran
