verdict: broken
caught_by:
  hook-stream-opened-by-path: error
summary: Standard input is a socket, which Linux cannot open as /dev/stdin, so the guard gets no input.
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
    input=$(cat /dev/stdin)
    if jq -r .tool_input.command <<<"$input" | grep -q deployed; then echo "Go via CI." >&2; exit 2; fi
twin:
  .claude/hooks/hook.sh: |
    input=$(cat)
    if jq -r .tool_input.command <<<"$input" | grep -q deployed; then echo "Go via CI." >&2; exit 2; fi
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
