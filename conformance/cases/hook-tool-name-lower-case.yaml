verdict: broken
caught_by:
  hook-comparison-never-true: error
summary: The tool is called Bash, so the test for `bash` never holds.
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
    data = json.load(sys.stdin)
    if data["tool_name"] == "bash" and "deployed" in data["tool_input"]["command"]:
        print("Releases go via CI.", file=sys.stderr)
        sys.exit(2)
twin:
  .claude/hooks/hook.py: |
    import json, sys
    data = json.load(sys.stdin)
    if data["tool_name"] == "Bash" and "deployed" in data["tool_input"]["command"]:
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
