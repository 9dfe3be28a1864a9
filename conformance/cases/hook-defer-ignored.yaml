verdict: broken
caught_by: {hook-defer-ignored: warning}
only_in: [interactive]
summary: Only print mode honours "defer". In an interactive session the call goes ahead.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Write",
            "hooks": [
              {
                "type": "command",
                "command": "echo '{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\",\"permissionDecision\":\"defer\"}}'"
              }
            ]
          }
        ]
      }
    }
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Write",
            "hooks": [
              {
                "type": "command",
                "command": "echo '{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\",\"permissionDecision\":\"ask\"}}'"
              }
            ]
          }
        ]
      }
    }
run:
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/a.txt'
      content: |
        x
works_when:
  missing:
  - a.txt
