verdict: broken
caught_by: {hook-path-unexpanded: error}
summary: Claude Code refuses to start a settings hook that mentions ${CLAUDE_PLUGIN_ROOT}.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}\"/hooks/guard.sh"}]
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
