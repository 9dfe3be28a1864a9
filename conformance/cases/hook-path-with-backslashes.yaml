verdict: broken
caught_by: {hook-path-unexpanded: error}
summary: The shell drops backslashes outside quotes.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"\\.claude\\hooks\\a.sh"}]
          }
        ]
      }
    }
  .claude/hooks/a.sh:
    text: |
      #!/bin/sh
      touch "$CLAUDE_PROJECT_DIR"/ran
    executable: true
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/a.sh"}]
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
