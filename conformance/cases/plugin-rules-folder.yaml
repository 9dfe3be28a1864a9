verdict: broken
caught_by: {plugin-memory-not-loaded: warning}
summary: A plugin's rules are not loaded.
at: qa/rules/style.md
files:
  qa/.claude-plugin/plugin.json: |
    {"name": "qa"}
  qa/rules/style.md: |
    Indent with three spaces.
twin:
  qa/rules/style.md: null
  .claude/rules/style.md: |
    Indent with three spaces.
run:
  args: [--plugin-dir, qa]
works_when:
  sent: [three spaces]
