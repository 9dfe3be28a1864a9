verdict: broken
caught_by: {frontmatter-ends-early: error}
summary: Three dashes in the description end the frontmatter, so the field below is lost.
at: .claude/skills/deploy/SKILL.md
files:
  .claude/skills/deploy/SKILL.md: |
    ---
    description: Deploy --- production only.
    disable-model-invocation: true
    ---

    Run the release script.
twin:
  .claude/skills/deploy/SKILL.md: |
    ---
    description: Deploy -- production only.
    disable-model-invocation: true
    ---

    Run the release script.
works_when:
  not_sent:
  - '- deploy'
