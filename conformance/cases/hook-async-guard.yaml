verdict: broken
caught_by: {hook-async-cannot-block: error}
summary: Claude Code does not wait for an async hook, so its exit 2 blocks nothing.
at: .claude/settings.json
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
                "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh",
                "async": true
              }
            ]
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
twin:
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
