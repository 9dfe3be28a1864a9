verdict: broken
caught_by:
  hook-environment-lost: error
summary: A variable that a SessionStart hook exports does not reach Claude's commands.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "SessionStart": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "export FOO=plum-4471"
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
  - tool: Bash
    input:
      command: echo $FOO
works_when:
  sent:
  - plum-4471
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "SessionStart": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "echo \"export FOO=plum-4471\" >> \"$CLAUDE_ENV_FILE\""
              }
            ]
          }
        ]
      }
    }
