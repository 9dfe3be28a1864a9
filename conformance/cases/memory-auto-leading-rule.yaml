verdict: broken
caught_by: {memory-taken-for-frontmatter: error}
summary: A rule on the index's first line opens frontmatter.
at: ~/.claude/projects/@SLUG@/memory/MEMORY.md
files:
  ~/.claude/projects/@SLUG@/memory/MEMORY.md: |
    ---
    Name every branch after a river.

    ---
    Be brief.
twin:
  ~/.claude/projects/@SLUG@/memory/MEMORY.md: |
    Name every branch after a river.

    ---
    Be brief.
works_when:
  sent:
    - Name every branch after a river.
