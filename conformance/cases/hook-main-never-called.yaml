verdict: broken
caught_by:
  hook-code-never-runs: error
summary: Claude Code runs the script and calls no function in it, so the guard does nothing.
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
    def main():
        if "deployed" in json.load(sys.stdin)["tool_input"]["command"]:
            print("Go via CI.", file=sys.stderr); sys.exit(2)
twin:
  .claude/hooks/guard.py: |
    import json, sys
    def main():
        if "deployed" in json.load(sys.stdin)["tool_input"]["command"]:
            print("Go via CI.", file=sys.stderr); sys.exit(2)
    main()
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
