verdict: broken
caught_by: {frontmatter-comment-in-value: error}
summary: The repair of the hint also quotes the switch with its comment, which then counts as false.
at: .claude/skills/release/SKILL.md
files:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    argument-hint: [from] [to]
    disable-model-invocation: true # it pushes
    ---

    Tag the commit.
twin:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    argument-hint: "[from] [to]"
    disable-model-invocation: true # it pushes
    ---

    Tag the commit.
works_when:
  not_sent:
  - Cut a release
