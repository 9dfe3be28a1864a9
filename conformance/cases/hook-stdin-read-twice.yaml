verdict: broken
caught_by:
  hook-stdin-consumed: error
summary: The first jq reads all of standard input, so the second finds no command.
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
    tool=$(jq -r .tool_name)
    command=$(jq -r .tool_input.command)
    if [[ $tool == Bash && $command == *deployed* ]]; then
      echo "Releases go via CI." >&2
      exit 2
    fi
twin:
  .claude/hooks/hook.sh: |
    hook_input=$(cat)
    tool=$(printf '%s' "$hook_input" | jq -r .tool_name)
    command=$(printf '%s' "$hook_input" | jq -r .tool_input.command)
    if [[ $tool == Bash && $command == *deployed* ]]; then
      echo "Releases go via CI." >&2
      exit 2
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
