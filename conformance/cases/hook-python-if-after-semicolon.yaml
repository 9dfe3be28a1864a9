verdict: broken
caught_by:
  hook-program-syntax: error
summary: An if cannot follow a semicolon, so Python exits 1 and the call goes ahead.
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
                "command": "python3 -c \"import sys,json; d=json.load(sys.stdin); if 'wiped' in d['tool_input']['command']: sys.exit(2)\""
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
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "python3 -c \"import sys,json; d=json.load(sys.stdin); sys.exit(2 if 'wiped' in d['tool_input']['command'] else 0)\""
              }
            ]
          }
        ]
      }
    }
