verdict: works
summary: An exact rule does see the redirection.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(echo a > notes.txt)"]}}
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: echo a > notes.txt
works_when:
  missing:
  - notes.txt
