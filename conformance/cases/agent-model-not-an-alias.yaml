verdict: broken
caught_by: {frontmatter-model-unknown: error}
summary: A model that is no alias goes to the API as typed.
at: .claude/agents/reviewer.md
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    model: haiku-4.5
    ---

    You list the faults of a change.
twin:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    model: haiku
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
  model_used:
  - claude-haiku
