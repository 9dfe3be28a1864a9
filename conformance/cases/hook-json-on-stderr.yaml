verdict: broken
caught_by:
  hook-output-unseen: error
summary: JSON on standard error is not read, so the command is run.
at:
- .claude/settings.json
- .claude/hooks/hook.sh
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
                "command": "bash \"$CLAUDE_PROJECT_DIR/.claude/hooks/hook.sh\""
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/hook.sh: |
    if jq -r .tool_input.command | grep -q deployed; then
      echo '{"decision": "block", "reason": "Releases go via CI."}' >&2
    fi
twin:
  .claude/hooks/hook.sh: |
    if jq -r .tool_input.command | grep -q deployed; then
      echo '{"decision": "block", "reason": "Releases go via CI."}'
    fi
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
