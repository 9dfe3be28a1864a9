verdict: broken
caught_by: {agent-without-tools: error}
summary: An empty tools field gives the subagent no tools, where no field would give it all.
at: .claude/agents/reviewer.md
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    tools:
    ---

    You list the faults of a change.
twin:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    ---

    You list the faults of a change.
run:
  args:
  - --agent
  - reviewer
works_when:
  init_has:
  - - tools
    - Read
