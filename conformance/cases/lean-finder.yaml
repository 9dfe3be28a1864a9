verdict: works
summary: The finder of examples/lean runs on Haiku, and is offered no tool that writes.
at: .claude/agents/finder.md
files:
  .claude/agents/finder.md: {copy: examples/lean/.claude/agents/finder.md}
run:
  steps:
  - {tool: Agent, input: {subagent_type: finder, description: Find, prompt: Find the prices.}}
works_when:
  model_used: [haiku]
  sent: ["(Tools: Read, Grep, Glob)", Answer with paths and line numbers]
