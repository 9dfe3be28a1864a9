verdict: broken
caught_by: {agent-skill-not-loaded: error}
summary: Names of preloaded skills are case-sensitive.
at: .claude/agents/reviewer.md
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    skills: [Release]
    ---

    You list the faults of a change.
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    ---

    Tag the commit.
twin:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    skills: [release]
    ---

    You list the faults of a change.
run:
  steps:
  - tool: Agent
    input:
      subagent_type: reviewer
      description: Delegate the task
      prompt: Start.
      run_in_background: false
works_when:
  sent:
  - Tag the commit.
