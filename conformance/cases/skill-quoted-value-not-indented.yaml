verdict: broken
caught_by: {frontmatter-invalid: error}
summary: A quoted description goes on in an unindented line, which PyYAML accepts and Claude Code does not.
at: .claude/skills/deploy/SKILL.md
files:
  .claude/skills/deploy/SKILL.md: |
    ---
    description: "Deploy the app.
    Use after a merge."
    ---

    Run the release script.
twin:
  .claude/skills/deploy/SKILL.md: |
    ---
    description: "Deploy the app.
      Use after a merge."
    ---

    Run the release script.
works_when:
  sent:
  - Use after a merge
