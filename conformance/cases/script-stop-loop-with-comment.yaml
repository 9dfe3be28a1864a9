verdict: broken
caught_by: {hook-stop-loop: error}
summary: stop_hook_active is only named in a comment, so the hook blocks every stop.
at: .claude/hooks/h.sh
files:
  .claude/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "bash \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/h.sh"
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/h.sh: |
    #!/bin/bash
    # TODO: check stop_hook_active
    [ -e once ] && touch twice
    : > once
    echo "Run the tests" >&2
    exit 2
twin:
  .claude/hooks/h.sh: |
    #!/bin/bash
    grep -q '"stop_hook_active":true' && exit 0
    [ -e once ] && touch twice
    : > once
    echo "Run the tests" >&2
    exit 2
works_when:
  missing:
  - twice
