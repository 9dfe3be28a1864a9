verdict: works
summary: A byte order mark hides the shebang, but sh then runs the script all the same.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"}]
          }
        ]
      }
    }
  .claude/hooks/guard.sh:
    text: |
      #!/bin/sh
      grep -q deploy || exit 0
      echo "Releases go through CI." >&2
      exit 2
    executable: true
    encoding: utf-8-sig
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: touch deployed
works_when:
  sent:
  - Releases go through CI.
  missing:
  - deployed
