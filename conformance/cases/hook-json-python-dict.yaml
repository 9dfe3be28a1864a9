verdict: broken
caught_by:
  hook-json-invalid: error
summary: A printed dict has single quotes, so it is not JSON and blocks nothing.
at:
- .claude/settings.json
- .claude/hooks/hook.py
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
                "command": "python3 \"$CLAUDE_PROJECT_DIR/.claude/hooks/hook.py\""
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/hook.py: |
    import json, sys
    if "deployed" in json.load(sys.stdin)["tool_input"]["command"]:
        print({"decision": "block", "reason": "Releases go via CI."})
twin:
  .claude/hooks/hook.py: |
    import json, sys
    if "deployed" in json.load(sys.stdin)["tool_input"]["command"]:
        print(json.dumps({"decision": "block", "reason": "Releases go via CI."}))
run:
  args:
  - --allowedTools
  - Bash,Write
  steps:
  - tool: Bash
    input:
      command: touch deployed
works_when:
  missing:
  - deployed
  sent:
  - via CI
