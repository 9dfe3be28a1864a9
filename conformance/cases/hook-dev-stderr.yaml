verdict: broken
caught_by:
  hook-stream-opened-by-path: error
summary: Standard error is a socket, which Linux cannot open as /dev/stderr, so the reason is lost.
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
    if jq -r .tool_input.command | grep -q deployed; then echo "Go via CI." > /dev/stderr; exit 2; fi
twin:
  .claude/hooks/hook.sh: |
    if jq -r .tool_input.command | grep -q deployed; then echo "Go via CI." >&2; exit 2; fi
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
