verdict: broken
caught_by: {hook-if-never-true: error}
summary: In an if, Edit(path) does not cover a Write call.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Write",
            "hooks": [
              {
                "type": "command",
                "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran",
                "if": "Edit(*.py)"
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
            "hooks": [
              {
                "type": "command",
                "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran",
                "if": "Write(*.py)"
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - Write
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/a.py'
      content: |
        x = 1
works_when:
  exists:
  - ran
