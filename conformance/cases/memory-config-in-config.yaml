verdict: broken
caught_by: {memory-misplaced: error}
summary: Nothing is read from a .claude that was copied into another.
at: .claude/.claude/CLAUDE.md
files:
  .claude/.claude/CLAUDE.md: |
    Name every branch after a river.
twin:
  .claude/.claude/CLAUDE.md: null
  .claude/CLAUDE.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
