verdict: broken
caught_by:
  hook-value-misread: warning
summary: 'No line of a transcript has the type tool_use: those blocks lie under message.content.'
at:
- .claude/hooks/tally.py
- .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/tally.py"
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/tally.py: |
    import json
    import pathlib
    import sys
    import time

    time.sleep(1)
    lines = open(json.load(sys.stdin)["transcript_path"]).read().splitlines()
    for entry in map(json.loads, lines):
        if entry.get("type") == "tool_use" and entry.get("name") == "Write":
            pathlib.Path("saw-a-write").touch()
twin:
  .claude/hooks/tally.py: |
    import json
    import pathlib
    import sys
    import time

    time.sleep(1)
    lines = open(json.load(sys.stdin)["transcript_path"]).read().splitlines()
    for entry in map(json.loads, lines):
        if entry.get("type") == "assistant" and any(b.get("name") == "Write" for b in entry["message"]["content"]):
            pathlib.Path("saw-a-write").touch()
run:
  args:
  - --allowedTools
  - Write
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/a.txt'
      content: |
        x
works_when:
  exists:
  - saw-a-write
