verdict: broken
caught_by:
  hook-input-field-absent: warning
interactive: true
summary: The status line's model has id and display_name, and no name.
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
      #!/usr/bin/env python3
      import json, sys

      data = json.load(sys.stdin)
      print("using-" + data["model"].get("name", ""))
    executable: true
twin:
  .claude/statusline.sh:
    text: |
      #!/usr/bin/env python3
      import json, sys

      data = json.load(sys.stdin)
      print("using-" + data["model"].get("display_name", ""))
    executable: true
works_when:
  shown:
  - using-Opus
