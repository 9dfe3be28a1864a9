verdict: broken
caught_by: {hook-if-never-true: error}
summary: The rule in an if holds no field name.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran", "if": "Bash(command:git *)"}]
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
            "hooks": [{"type": "command", "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran", "if": "Bash(git *)"}]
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
      command: git status
works_when:
  exists:
  - ran
