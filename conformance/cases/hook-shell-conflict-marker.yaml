verdict: broken
caught_by: {hook-shell-syntax: error}
summary: Conflict markers make bash exit 2, which blocks every prompt.
at: .claude/hooks/log.sh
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
        "UserPromptSubmit": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/log.sh"
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/log.sh:
    text: |
      #!/bin/bash
      <<<<<<< HEAD
      jq -r .prompt >> prompts.log
      =======
      jq -c . >> prompts.log
      >>>>>>> main
    executable: true
twin:
  .claude/hooks/log.sh:
    text: |
      #!/bin/bash
      jq -r .prompt >> prompts.log
    executable: true
run:
  prompt: PLEASE-HELP
works_when:
  sent:
  - PLEASE-HELP
