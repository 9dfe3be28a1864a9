verdict: broken
caught_by:
  hook-comparison-never-true: warning
summary: The matcher takes the old name Task, but the input says Agent, so the guard never blocks.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"hooks":{"PreToolUse":[{"matcher":"Task","hooks":[{"type":"command","command":"if [ \"$(jq -r .tool_name)\" = Task ]; then touch stopped; exit 2; fi"}]}]}}
twin:
  .claude/settings.json: |
    {"hooks":{"PreToolUse":[{"matcher":"Task","hooks":[{"type":"command","command":"if [ \"$(jq -r .tool_name)\" = Agent ]; then touch stopped; exit 2; fi"}]}]}}
run:
  steps:
  - {tool: Agent, input: {description: Look, prompt: Look around., subagent_type: general-purpose}}
works_when: {exists: [stopped]}
