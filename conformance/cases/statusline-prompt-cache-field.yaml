verdict: works
interactive: true
summary: The status line's input has prompt_cache once a request has been made.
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
      if data.get("prompt_cache", {}).get("requests"):
          print("cache-is-known")
    executable: true
works_when:
  shown:
  - cache-is-known
