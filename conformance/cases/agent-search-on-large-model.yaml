verdict: broken
caught_by: {agent-search-on-large-model: warning}
summary: A search agent without `model` runs on the model of the conversation.
at: .claude/agents/finder.md
files:
  .claude/agents/finder.md: |
    ---
    name: finder
    description: Finds where things are defined.
    tools: Read, Grep, Glob
    ---
    Answer with paths.
twin:
  .claude/agents/finder.md: |
    ---
    name: finder
    description: Finds where things are defined.
    tools: Read, Grep, Glob
    model: haiku
    ---
    Answer with paths.
run:
  steps:
  - {tool: Agent, input: {subagent_type: finder, description: Find, prompt: Find the prices.}}
works_when:
  model_used: [haiku]
