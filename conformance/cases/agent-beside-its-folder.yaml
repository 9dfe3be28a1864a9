verdict: broken
caught_by:
  agent-not-found: warning
summary: An agent directly in .claude does not load.
at: .claude/scout.md
files:
  .claude/scout.md: |
    ---
    name: scout
    description: Looks around.
    tools: Read
    ---

    Name every branch after a river.
twin:
  .claude/scout.md: null
  .claude/agents/scout.md: |
    ---
    name: scout
    description: Looks around.
    tools: Read
    ---

    Name every branch after a river.
works_when:
  init_has:
  - - agents
    - scout
