verdict: broken
caught_by: {permission-never-matches: error}
summary: An agent's name takes no wildcard, so the agent is still offered.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Agent(rev*)"]}}
  .claude/agents/review.md: |
    ---
    name: reviewer
    description: Reviews a change.
    ---
    Look for plum-4471.
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Agent(reviewer)"]}}
works_when:
  not_sent:
  - Reviews a change.
