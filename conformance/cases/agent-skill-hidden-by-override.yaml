verdict: broken
summary: A skill that skillOverrides hides from the model is not preloaded.
at: .claude/agents/reviewer.md
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    skills: [deploy]
    ---

    Review.
  .claude/skills/deploy/SKILL.md: |
    ---
    description: Deploy the site.
    ---

    Tag the release.
  .claude/settings.json: |
    {"skillOverrides": {"deploy": "user-invocable-only"}}
twin:
  .claude/settings.json: |
    {"skillOverrides": {"deploy": "name-only"}}
run:
  steps:
  - tool: Agent
    input:
      subagent_type: reviewer
      description: Review
      prompt: Review it.
      run_in_background: false
works_when:
  sent:
  - Tag the release.
caught_by: {agent-skill-not-loaded: error}
