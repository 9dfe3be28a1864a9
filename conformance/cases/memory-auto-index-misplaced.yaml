verdict: broken
caught_by: {memory-misplaced: error}
summary: The index is read only inside the memory folder.
at: ~/.claude/projects/@SLUG@/MEMORY.md
files:
  ~/.claude/projects/@SLUG@/MEMORY.md: |
    Name every branch after a river.
twin:
  ~/.claude/projects/@SLUG@/MEMORY.md: null
  ~/.claude/projects/@SLUG@/memory/MEMORY.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
