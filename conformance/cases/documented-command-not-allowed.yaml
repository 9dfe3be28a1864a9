verdict: broken
caught_by: {reference-command-not-allowed: warning}
summary: "The allow rule is exact, and the instructions give the command with an argument, so it is not approved."
at: .claude/settings.json
files:
  CLAUDE.md: "Build with `make build FOR_AGENTS=true`.\n"
  Makefile: "build:\n\ttouch marker\n"
  .claude/settings.json: '{"permissions":{"allow":["Bash(make build)"]}}'
twin:
  .claude/settings.json: '{"permissions":{"allow":["Bash(make build *)"]}}'
run:
  args: [--permission-mode, default]
  steps:
  - {tool: Bash, input: {command: 'make build FOR_AGENTS=true'}}
works_when: {exists: [marker]}
