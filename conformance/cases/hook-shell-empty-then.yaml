verdict: broken
caught_by:
  hook-shell-syntax: error
summary: A then with only a comment is a syntax error, which exits 2 and blocks every call.
at:
- .claude/hooks/h.sh
- .claude/settings.json
files:
  .claude/hooks/h.sh:
    text: |
      #!/usr/bin/env bash
      input=$(cat)
      cmd=$(echo "$input" | jq -r '.tool_input.command // empty')
      if [ -z "$cmd" ]; then
        # nothing
      fi
      [[ $cmd == *wiped* ]] && { echo no >&2; exit 2; }
      exit 0
    executable: true
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/h.sh"
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - Bash,Write,Edit
  steps:
  - tool: Bash
    input:
      command: touch fine
  - tool: Bash
    input:
      command: touch wiped
works_when:
  missing:
  - wiped
  exists:
  - fine
twin:
  .claude/hooks/h.sh:
    text: |
      #!/usr/bin/env bash
      input=$(cat)
      cmd=$(echo "$input" | jq -r '.tool_input.command // empty')
      if [ -z "$cmd" ]; then
        # nothing
        exit 0
      fi
      [[ $cmd == *wiped* ]] && { echo no >&2; exit 2; }
      exit 0
    executable: true
