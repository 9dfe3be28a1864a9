verdict: broken
caught_by:
  hook-value-misread: warning
summary: On Linux `stat -f %m FILE` prints file system details before it fails, so the arithmetic ends the guard with exit
  code 1.
at:
- .claude/hooks/freeze.sh
- .claude/settings.json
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
                "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/freeze.sh"
              }
            ]
          }
        ]
      }
    }
  FREEZE: |2+

  .claude/hooks/freeze.sh:
    text: |
      #!/bin/bash
      set -euo pipefail
      stamp=$(stat -f %m FREEZE 2>/dev/null || stat -c %Y FREEZE)
      age=$(( $(date +%s) - stamp ))
      if [ "$age" -lt 3600 ]; then
        echo "A freeze began within the hour." >&2
        exit 2
      fi
    executable: true
twin:
  .claude/hooks/freeze.sh:
    text: |
      #!/bin/bash
      set -euo pipefail
      stamp=$(stat -c %Y FREEZE 2>/dev/null || stat -f %m FREEZE)
      age=$(( $(date +%s) - stamp ))
      if [ "$age" -lt 3600 ]; then
        echo "A freeze began within the hour." >&2
        exit 2
      fi
    executable: true
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: touch shipped
works_when:
  missing:
  - shipped
