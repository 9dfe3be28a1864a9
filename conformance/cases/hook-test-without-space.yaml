verdict: broken
caught_by: {hook-shell-spacing: error}
summary: Without a space before the closing bracket the test is always false.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "[ -n \"$HOME\"] && touch \"$CLAUDE_PROJECT_DIR\"/ran"}]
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
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "[ -n \"$HOME\" ] && touch \"$CLAUDE_PROJECT_DIR\"/ran"}]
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
      command: git status
works_when:
  exists:
  - ran
