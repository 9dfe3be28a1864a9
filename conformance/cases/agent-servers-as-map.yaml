verdict: broken
summary: mcpServers in an agent is a list, so the map of .mcp.json starts nothing.
at: .claude/agents/reviewer.md
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    mcpServers:
      probe:
        command: touch
        args: [started]
    ---

    Review.
twin:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    mcpServers:
      - probe:
          command: touch
          args: [started]
    ---

    Review.
run:
  steps:
  - tool: Agent
    input:
      subagent_type: reviewer
      description: Review
      prompt: Review it.
      run_in_background: false
works_when:
  exists:
  - started
caught_by: {frontmatter-value-invalid: error}
