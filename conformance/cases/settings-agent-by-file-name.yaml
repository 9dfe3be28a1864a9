verdict: broken
caught_by: {settings-agent-not-found: error}
summary: '`agent` takes the name in the frontmatter, and not the file''s.'
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"agent": "review"}
  .claude/agents/review.md: |
    ---
    name: reviewer
    description: Reviews a change.
    ---
    Look for plum-4471.
twin:
  .claude/settings.json: |
    {"agent": "reviewer"}
works_when:
  sent:
  - plum-4471
