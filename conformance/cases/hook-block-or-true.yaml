verdict: broken
caught_by:
  hook-block-swallowed: warning
summary: '`|| true` replaces the guard''s exit code 2, so the command is run.'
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
                "command": "bash \"$CLAUDE_PROJECT_DIR/.claude/hooks/hook.sh\" || true"
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/hook.sh: |
    if jq -r .tool_input.command | grep -q deployed; then
      echo "Releases go via CI." >&2
      exit 2
    fi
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
                "command": "bash \"$CLAUDE_PROJECT_DIR/.claude/hooks/hook.sh\""
              }
            ]
          }
        ]
      }
    }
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
