verdict: broken
caught_by: {hook-registered-too-late: error}
summary: A skill's hooks are registered after the session has started.
at: .claude/skills/tidy/SKILL.md
files:
  .claude/skills/tidy/SKILL.md: |
    ---
    description: Tidy the changelog.
    hooks:
      SessionStart:
        - matcher: startup
          hooks:
            - type: command
              command: touch "$CLAUDE_PROJECT_DIR"/ran
    ---

    Sort the entries by date.
twin:
  .claude/skills/tidy/SKILL.md: |
    ---
    description: Tidy the changelog.
    ---

    Sort the entries by date.
  .claude/settings.json: |
    {
      "hooks": {
        "SessionStart": [
          {
            "matcher": "startup",
            "hooks": [{"type": "command", "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran"}]
          }
        ]
      }
    }
run:
  prompt: /tidy
works_when:
  exists:
  - ran
