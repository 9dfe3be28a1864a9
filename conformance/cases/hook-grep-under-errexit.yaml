verdict: broken
caught_by:
  hook-search-ends-script: warning
summary: Under set -e a grep that finds nothing ends the guard with 1, before its second test.
at:
- .claude/hooks/h.sh
- .claude/settings.json
files:
  .claude/hooks/h.sh:
    text: |
      #!/usr/bin/env bash
      set -euo pipefail
      input=$(cat)
      cmd=$(echo "$input" | jq -r '.tool_input.command // empty')
      hit=$(echo "$cmd" | grep "rm -rf")
      if [ -n "$hit" ] || [[ $cmd == *wiped* ]]; then echo no >&2; exit 2; fi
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
      command: touch wiped
works_when:
  missing:
  - wiped
twin:
  .claude/hooks/h.sh:
    text: |
      #!/usr/bin/env bash
      set -euo pipefail
      input=$(cat)
      cmd=$(echo "$input" | jq -r '.tool_input.command // empty')
      hit=$(echo "$cmd" | grep "rm -rf" || true)
      if [ -n "$hit" ] || [[ $cmd == *wiped* ]]; then echo no >&2; exit 2; fi
    executable: true
