verdict: broken
caught_by:
  hook-stdin-consumed: error
summary: No one answers the question, so Python fails with exit code 1 and the command is run.
at: .claude/hooks/guard.py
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
                "command": "python3 \"$CLAUDE_PROJECT_DIR/.claude/hooks/guard.py\""
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/guard.py: |
    import json, sys
    if "deployed" in json.load(sys.stdin)["tool_input"]["command"]:
        if input("Really? ") != "y":
            print("Go via CI.", file=sys.stderr); sys.exit(2)
twin:
  .claude/hooks/guard.py: |
    import json, sys
    if "deployed" in json.load(sys.stdin)["tool_input"]["command"]:
        if True:
            print("Go via CI.", file=sys.stderr); sys.exit(2)
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - input:
      command: touch deployed
    tool: Bash
works_when:
  missing:
  - deployed
  sent:
  - via CI
