verdict: broken
caught_by: {permission-malformed: error}
summary: Two rules in one string match nothing.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(touch *), Bash(mkdir *)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(touch *)", "Bash(mkdir *)"]}}
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: mkdir made
works_when:
  missing:
  - made
