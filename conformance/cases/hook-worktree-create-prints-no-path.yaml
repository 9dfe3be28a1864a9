verdict: broken
caught_by:
  hook-worktree-path-missing: error
summary: A WorktreeCreate hook replaces the making of the worktree, so one that only notes the event and prints no path makes
  every worktree fail.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "WorktreeCreate": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "date >> \"$HOME/worktrees.log\""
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
        "WorktreeCreate": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "date >> \"$HOME/worktrees.log\"; mkdir -p \"$HOME/trees/one\" && echo \"$HOME/trees/one\""
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - EnterWorktree
  steps:
  - tool: EnterWorktree
    input:
      name: one
works_when:
  not_sent:
  - WorktreeCreate hook failed
