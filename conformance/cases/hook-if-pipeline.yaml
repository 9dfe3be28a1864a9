verdict: broken
caught_by: {hook-if-never-true: error}
summary: An if is tried on each simple command, so a rule with a pipe in it is never true.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran",
                "if": "Bash(echo * | cat)"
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
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran",
                "if": "Bash(echo *)"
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
      command: echo hi | cat
works_when:
  exists:
  - ran
