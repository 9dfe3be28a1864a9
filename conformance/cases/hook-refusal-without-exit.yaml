verdict: broken
caught_by:
  hook-guard-exit-code: warning
summary: The guard prints its refusal and exits with 0, so the command is run.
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
    c=$(jq -r .tool_input.command)
    if [[ $c == *deployed* ]]; then
      echo "BLOCKED: $c" >&2
      echo "Go via CI." >&2
    fi
    exit 0
twin:
  .claude/hooks/guard.sh: |
    c=$(jq -r .tool_input.command)
    if [[ $c == *deployed* ]]; then
      echo "BLOCKED: $c" >&2
      echo "Go via CI." >&2
      exit 2
    fi
    exit 0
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
