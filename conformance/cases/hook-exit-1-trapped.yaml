verdict: works
summary: A trap turns exit code 1 into 2, so the guard blocks.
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
    finish() { [ $? -eq 0 ] || exit 2; }
    trap finish EXIT
    if jq -r .tool_input.command | grep -q deployed; then
      echo "Blocked: releases go via CI." >&2
      exit 1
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
