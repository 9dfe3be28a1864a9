verdict: works
summary: false in the local file does undo disableAllHooks in the user's settings.
at: ~/.claude/settings.json
files:
  ~/.claude/settings.json: |
    {
      "disableAllHooks": true
    }
  .claude/settings.json: |
    {
      "hooks": {
        "SessionStart": [{"hooks": [{"type": "command", "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran"}]}]
      }
    }
  .claude/settings.local.json: |
    {
      "disableAllHooks": false
    }
works_when:
  exists:
  - ran
