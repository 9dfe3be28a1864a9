verdict: broken
caught_by: {hook-needs-bash: error}
summary: sh overrides the bash shebang, and where it is dash the guard lets everything through.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"}]
          }
        ]
      }
    }
  .claude/hooks/guard.sh: |
    #!/bin/bash
    if [[ "$(cat)" == *deploy* ]]; then
      echo "Releases go through CI." >&2
      exit 2
    fi
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "bash \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"}]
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
