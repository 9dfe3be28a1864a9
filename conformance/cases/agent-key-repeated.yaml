verdict: broken
caught_by: {frontmatter-key-repeated: error}
summary: The second tools line replaces the first.
at: .claude/agents/reviewer.md
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    tools: Grep
    tools: Read
    ---

    You list the faults of a change.
twin:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    tools: Read, Grep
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
  - ripgrep
