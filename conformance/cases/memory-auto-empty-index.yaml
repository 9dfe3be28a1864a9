verdict: broken
caught_by: {memory-unlisted: warning}
summary: An empty MEMORY.md prevents the generated index, so no memory is listed.
at: ~/.claude/projects/@SLUG@/memory/git.md
files:
  ~/.claude/projects/@SLUG@/memory/git.md: |
    ---
    description: Name every branch after a river.
    ---

    Since March.
  ~/.claude/projects/@SLUG@/memory/MEMORY.md: ''
twin:
  ~/.claude/projects/@SLUG@/memory/MEMORY.md: null
works_when:
  sent:
    - Name every branch after a river.
