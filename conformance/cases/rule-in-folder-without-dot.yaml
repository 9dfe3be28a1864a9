verdict: broken
caught_by:
  rule-misplaced: warning
summary: Rules in claude/ without the dot do not load.
at: claude/rules/a.md
files:
  claude/rules/a.md: |
    # Conventions

    Name every branch after a river.
twin:
  claude/rules/a.md: null
  .claude/rules/a.md: |
    # Conventions

    Name every branch after a river.
works_when:
  sent:
  - Name every branch after a river.
