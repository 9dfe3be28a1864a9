verdict: broken
caught_by: {permission-too-narrow: warning}
summary: Without a * the rule stops the bare command only.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(mkdir -p)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(mkdir -p *)"]}}
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: mkdir -p made
works_when:
  missing:
  - made
