verdict: works
summary: With `autoCompactWindow`, which the fix of session-past-handoff sets, a session is compacted there.
at: .claude/settings.local.json
files:
  .claude/settings.local.json: '{"autoCompactWindow": 200000}'
run:
  steps:
  - {tool: Bash, input: {command: echo 1}}
  - {tool: Bash, input: {command: echo 2}}
  - {tool: Bash, input: {command: echo 3}, usage: {cache_read_input_tokens: 210000}}
works_when:
  sent: [This session is being continued]
