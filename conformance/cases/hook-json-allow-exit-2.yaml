verdict: broken
caught_by:
  hook-json-overridden: error
summary: Exit code 2 blocks the call although the JSON allows it.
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
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'
    exit 2
twin:
  .claude/hooks/hook.sh: |
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'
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
  exists:
  - deployed
