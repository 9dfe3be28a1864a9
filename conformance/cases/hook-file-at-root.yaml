verdict: broken
caught_by:
  hook-not-registered: warning
summary: hooks/hooks.json is read only from a plugin, so the hook never runs in the project.
at: hooks/hooks.json
files:
  hooks/hooks.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "touch \"$CLAUDE_PROJECT_DIR/ran.log\""
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - Bash,Write,Edit
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/a.py'
      content: |
        x
  - tool: Bash
    input:
      command: echo hi
works_when:
  exists:
  - ran.log
twin:
  hooks/hooks.json: null
  .claude/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "touch \"$CLAUDE_PROJECT_DIR/ran.log\""
              }
            ]
          }
        ]
      }
    }
