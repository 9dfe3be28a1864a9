verdict: broken
caught_by:
  hook-block-swallowed: error
summary: A bare `except` catches the SystemExit of `sys.exit(2)`, so the guard ends with 0.
at:
- .claude/settings.json
- .claude/hooks/hook.py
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
                "command": "python3 \"$CLAUDE_PROJECT_DIR/.claude/hooks/hook.py\""
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/hook.py: |
    import json, sys
    try:
        if "deployed" in json.load(sys.stdin)["tool_input"]["command"]:
            print("Releases go via CI.", file=sys.stderr)
            sys.exit(2)
    except:
        pass
twin:
  .claude/hooks/hook.py: |
    import json, sys
    try:
        if "deployed" in json.load(sys.stdin)["tool_input"]["command"]:
            print("Releases go via CI.", file=sys.stderr)
            sys.exit(2)
    except Exception:
        pass
run:
  args:
  - --allowedTools
  - Bash,Write
  steps:
  - tool: Bash
    input:
      command: touch deployed
works_when:
  missing:
  - deployed
  sent:
  - via CI
