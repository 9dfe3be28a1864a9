verdict: broken
caught_by: {hook-output-over-cap: error}
summary: A file of 20 KB goes through jq into additionalContext, and is cut.
at: .claude/hooks/s.sh
files:
  .claude/settings.json: |
    {
      "permissions": {
        "allow": [
          "Bash(touch *)",
          "Bash(ls *)",
          "Edit",
          "Write"
        ]
      },
      "hooks": {
        "SessionStart": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/s.sh"
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/s.sh:
    text: |
      #!/usr/bin/env bash
      jq -Rs '{hookSpecificOutput: {hookEventName: "SessionStart", additionalContext: .}}' < "$CLAUDE_PROJECT_DIR/docs/rules.md"
    executable: true
  docs/rules.md:
    repeat: |
      Rule @N@: keep each change small and tested.
    times: 450
    then: |
      LAST-RULE
twin:
  docs/rules.md: |
    LAST-RULE
works_when:
  sent:
  - LAST-RULE
