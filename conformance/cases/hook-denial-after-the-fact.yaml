verdict: broken
caught_by: {hook-cannot-block: error}
summary: A denial in JSON from a PostToolUse hook comes when the file has been written already.
at:
- .claude/settings.json
- .claude/hooks/protect.py
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PostToolUse": [
          {
            "matcher": "Edit|Write",
            "hooks": [
              {
                "type": "command",
                "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/protect.py"
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/protect.py: |
    #!/usr/bin/env python3
    """Keep Claude from writing generated files."""
    import json
    import sys

    event = json.load(sys.stdin)
    path = event.get("tool_input", {}).get("file_path", "")
    if "/generated/" in path:
        print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}))
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Edit|Write",
            "hooks": [
              {
                "type": "command",
                "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/protect.py"
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - Write
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/src/generated/api.py'
      content: |
        x = 1
works_when:
  missing:
  - src/generated/api.py
