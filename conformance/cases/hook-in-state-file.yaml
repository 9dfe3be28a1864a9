verdict: broken
caught_by:
  hook-not-registered: error
summary: Hooks in ~/.claude.json are not read, so the guard never runs.
at: ~/.claude.json
files:
  ~/.claude.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "echo no >&2; exit 2"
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
      command: touch wiped
works_when:
  missing:
  - wiped
twin:
  ~/.claude.json: null
  ~/.claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "echo no >&2; exit 2"
              }
            ]
          }
        ]
      }
    }
