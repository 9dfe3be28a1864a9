verdict: broken
caught_by: {reference-missing: warning}
summary: A plugin's command calls an agent by its bare name. The Agent tool knows that name only if the project has such an agent.
at: crew/commands/plan.md
files:
  crew/.claude-plugin/plugin.json: '{"name": "crew", "version": "1.0.0", "description": "Plans"}'
  crew/agents/planner.md: |
    ---
    name: planner
    description: Breaks a feature into small tasks.
    ---

    You weigh each crate twice.
  crew/commands/plan.md: |
    Call the Agent tool with `subagent_type: "planner"`.
twin:
  crew/commands/plan.md: |
    Call the Agent tool with `subagent_type: "crew:planner"`.
# The mock cannot follow an order, so it tries both names. The command works if it gives the one that is accepted.
run:
  prompt: /crew:plan
  args: [--plugin-dir, crew]
  steps:
  - {tool: Agent, input: {subagent_type: planner, description: Plan, prompt: Plan it.}}
  - {tool: Agent, input: {subagent_type: "crew:planner", description: Plan, prompt: Plan it.}}
works_when:
  sent: ["Agent type 'planner' not found", You weigh each crate twice, 'subagent_type: "crew:planner"']
