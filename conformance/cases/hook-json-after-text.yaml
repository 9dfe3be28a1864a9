verdict: broken
caught_by:
  hook-json-mixed: error
summary: A line before the JSON turns the decision into plain text, so the command is run.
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
    echo "Checking the command..."
    if jq -r .tool_input.command | grep -q deployed; then
      echo '{"decision": "block", "reason": "Releases go via CI."}'
    fi
twin:
  .claude/hooks/hook.sh: |
    echo "Checking the command..." >&2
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
