verdict: broken
caught_by: {skill-variable-not-replaced: error}
summary: The variable is replaced only in braces, so the file is not attached.
at: .claude/skills/release/SKILL.md
files:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    ---

    Follow @$CLAUDE_SKILL_DIR/notes.md
  .claude/skills/release/notes.md: |
    Thank every contributor.
twin:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    ---

    Follow @${CLAUDE_SKILL_DIR}/notes.md
run:
  prompt: /release
works_when:
  sent:
  - Thank every
