verdict: broken
caught_by: {memory-misplaced: error}
summary: AGENTS.md is not read from the home scope.
at: ~/.claude/AGENTS.md
files:
  ~/.claude/AGENTS.md: |
    Name every branch after a river.
twin:
  ~/.claude/AGENTS.md: null
  ~/.claude/CLAUDE.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
