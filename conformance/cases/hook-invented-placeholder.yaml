verdict: broken
caught_by:
  hook-variable-unset: error
summary: Nothing fills in `{{file_path}}`, so the command gets that text.
at:
- .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PostToolUse": [
          {
            "matcher": "Write",
            "hooks": [
              {
                "type": "command",
                "command": "touch \"{{file_path}}.done\""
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
        "PostToolUse": [
          {
            "matcher": "Write",
            "hooks": [
              {
                "type": "command",
                "command": "touch \"$(jq -r .tool_input.file_path).done\""
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - Bash,Write
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/app.py'
      content: |
        x = 1
works_when:
  exists:
  - app.py.done
