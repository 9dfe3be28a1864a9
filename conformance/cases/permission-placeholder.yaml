verdict: broken
caught_by: {permission-never-matches: warning}
summary: Only * is special, so <file> stands for itself.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(touch <file>)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(touch *)"]}}
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: touch made
works_when:
  missing:
  - made
