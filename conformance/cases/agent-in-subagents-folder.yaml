verdict: broken
caught_by: {agent-not-found: error}
summary: The folder is .claude/subagents, which is not read.
at: .claude/subagents/reviewer.md
files:
  .claude/subagents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    ---

    You list the faults of a change.
twin:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    ---

    You list the faults of a change.
  .claude/subagents/reviewer.md: null
works_when:
  init_has:
  - - agents
    - reviewer
