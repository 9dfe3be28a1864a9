verdict: broken
caught_by: {oversized-memory: error}
summary: An agent's own MEMORY.md is cut after 200 lines, so the agent never gets the last notes.
at: .claude/agent-memory/reviewer/MEMORY.md
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews changes.
    memory: project
    ---

    Review the change.
  .claude/agent-memory/reviewer/MEMORY.md:
    repeat: |
      - Note @N@.
    times: 230
    then: |
      - Money is kept in whole cents.
twin:
  .claude/agent-memory/reviewer/MEMORY.md:
    repeat: |
      - Note @N@.
    times: 100
    then: |
      - Money is kept in whole cents.
run:
  steps:
  - tool: Agent
    input:
      subagent_type: reviewer
      description: Do the job
      prompt: Begin.
      run_in_background: false
works_when:
  sent:
  - Money is kept in whole cents.
