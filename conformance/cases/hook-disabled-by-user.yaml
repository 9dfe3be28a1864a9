verdict: broken
caught_by: {hook-disabled: warning}
summary: A project's false does not undo disableAllHooks in the user's settings.
at: ~/.claude/settings.json
files:
  ~/.claude/settings.json: |
    {
      "disableAllHooks": true
    }
  .claude/settings.json: |
    {
      "disableAllHooks": false,
      "hooks": {
        "SessionStart": [{"hooks": [{"type": "command", "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran"}]}]
      }
    }
twin:
  ~/.claude/settings.json: |
    {}
works_when:
  exists:
  - ran
