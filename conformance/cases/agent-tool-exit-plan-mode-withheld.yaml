verdict: broken
caught_by: {agent-tool-unknown: warning}
summary: A subagent that is not in plan mode is never given ExitPlanMode, though its tools name it.
at: .claude/agents/planner.md
files:
  .claude/agents/planner.md: |
    ---
    name: planner
    description: Plans changes.
    tools: Read, ExitPlanMode
    ---

    Write a plan, then hand it in with ExitPlanMode.
twin:
  .claude/agents/planner.md: |
    ---
    name: planner
    description: Plans changes.
    tools: Read, ExitPlanMode
    permissionMode: plan
    ---

    Write a plan, then hand it in with ExitPlanMode.
run:
  steps:
  - tool: Agent
    input:
      subagent_type: planner
      description: Do the job
      prompt: Begin.
      run_in_background: false
  - tool: ExitPlanMode
    input: {}
works_when:
  sent:
  - Write a plan
  not_sent:
  - 'No such tool available: ExitPlanMode'
