verdict: broken
summary: An inline command in an agent's prompt is sent as text.
at: .claude/agents/reviewer.md
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    ---

    House style: !`cat style.txt`
  style.txt: |
    Prefer early returns.
twin:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    ---

    House style: Prefer early returns.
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
  - Prefer early returns.
caught_by: {agent-prompt-not-expanded: error}
