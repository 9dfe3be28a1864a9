verdict: broken
caught_by:
  hook-reason-lost: error
summary: The reason goes into a file called 2, so Claude is not told why.
at: .claude/hooks/guard.sh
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
                "command": "bash \"$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh\""
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/guard.sh: |
    if grep -q deployed; then echo "Blocked. Go via CI." >2; exit 2; fi
twin:
  .claude/hooks/guard.sh: |
    if grep -q deployed; then echo "Blocked. Go via CI." >&2; exit 2; fi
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
