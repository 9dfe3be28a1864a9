verdict: works
summary: A deny rule is also tried on the whole line, so it can hold a pipe.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(echo * | sh)"]}}
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: echo touch made | sh
works_when:
  missing:
  - made
