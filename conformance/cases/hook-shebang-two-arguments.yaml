verdict: broken
caught_by: {hook-shebang-broken: error}
summary: Linux hands bash all the rest of the shebang as one argument.
at: .claude/hooks/a.sh
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/a.sh"}]
          }
        ]
      }
    }
  .claude/hooks/a.sh:
    text: |
      #!/bin/bash -euo pipefail
      touch "$CLAUDE_PROJECT_DIR"/ran
    executable: true
twin:
  .claude/hooks/a.sh:
    text: |
      #!/bin/bash -eu
      touch "$CLAUDE_PROJECT_DIR"/ran
    executable: true
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: git status
works_when:
  exists:
  - ran
