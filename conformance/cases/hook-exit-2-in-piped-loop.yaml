verdict: works
summary: Under `set -e` the exit code 2 of a piped loop ends the script, so it blocks.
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
    set -e
    jq -r .tool_input.command | while read -r line; do
      case $line in *deployed*) echo "Blocked: releases go via CI." >&2; exit 2 ;; esac
    done
    exit 0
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
