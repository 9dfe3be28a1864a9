verdict: broken
caught_by:
  hook-name-undefined: error
summary: The guard never imports sys, so it exits 1 and the call goes ahead.
at:
- .claude/hooks/h.py
- .claude/settings.json
files:
  .claude/hooks/h.py:
    text: |
      import json
      data = json.load(sys.stdin)
      if "wiped" in data["tool_input"]["command"]:
          print("Blocked", file=sys.stderr)
          sys.exit(2)
    executable: true
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "python3 \"$CLAUDE_PROJECT_DIR/.claude/hooks/h.py\""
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
  .claude/hooks/h.py:
    text: |
      import json, sys
      data = json.load(sys.stdin)
      if "wiped" in data["tool_input"]["command"]:
          print("Blocked", file=sys.stderr)
          sys.exit(2)
    executable: true
