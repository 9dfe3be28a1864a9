verdict: broken
caught_by: {hook-interpreter-wrong: error}
summary: bash cannot read a Python script.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.py"}]
          }
        ]
      }
    }
  .claude/hooks/guard.py: |
    import sys

    if "deploy" in sys.stdin.read():
        print("Releases go through CI.", file=sys.stderr)
        sys.exit(2)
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
                "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.py"
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: touch deployed
works_when:
  sent:
  - Releases go through CI.
  missing:
  - deployed
