verdict: broken
caught_by: {skill-file-missing: error}
summary: A file that is not there is silently not attached.
at: .claude/skills/release/SKILL.md
files:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    ---

    Follow @${CLAUDE_SKILL_DIR}/note.md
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
