verdict: broken
caught_by:
  hook-status-line-blank: warning
interactive: true
summary: A status line whose command exits with anything but 0 is not shown, and a last `[ … ] &&` that is false exits with
  1.
at: .claude/statusline.sh
files:
  .claude/settings.json: |
    {
      "statusLine": {
        "type": "command",
        "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/statusline.sh"
      }
    }
  .claude/statusline.sh:
    text: |
      #!/bin/bash
      cat > /dev/null
      echo "branch-main"
      [ -f .dirty ] && echo "changed"
    executable: true
twin:
  .claude/statusline.sh:
    text: |
      #!/bin/bash
      cat > /dev/null
      echo "branch-main"
      [ -f .dirty ] && echo "changed"
      exit 0
    executable: true
works_when:
  shown:
  - branch-main
