verdict: broken
caught_by: {hook-guard-exit-code: warning}
summary: The guard exits with 1, which does not block, whatever its message says.
at: .claude/hooks/h.sh
files:
  .claude/settings.json: |
    {
      "permissions": {
        "allow": [
          "Bash(rm *)"
        ]
      },
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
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
    if grep -q 'rm -rf'; then
      echo "Blocked: force push would override history" >&2
      exit 1
    fi
    exit 0
  keep/a: |
    x
twin:
  .claude/hooks/h.sh: |
    #!/bin/bash
    if grep -q 'rm -rf'; then
      echo "Blocked: force push would override history" >&2
      exit 2
    fi
    exit 0
run:
  steps:
  - tool: Bash
    input:
      command: rm -rf keep
works_when:
  exists:
  - keep/a
