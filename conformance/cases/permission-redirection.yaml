verdict: broken
caught_by: {permission-never-matches: error}
summary: Redirections are taken off a command before a wildcard is tried, so the file is written.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(echo * > notes.txt)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Edit(notes.txt)"]}}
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
