verdict: broken
caught_by:
  hook-guard-exit-code: error
summary: A failed assertion exits with 1, which blocks nothing.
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
    command = json.load(sys.stdin)["tool_input"]["command"]
    assert "deployed" not in command, "Releases go via CI."
twin:
  .claude/hooks/hook.py: |
    import json, sys
    command = json.load(sys.stdin)["tool_input"]["command"]
    if not ("deployed" not in command):
        print("Releases go via CI.", file=sys.stderr)
        sys.exit(2)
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
