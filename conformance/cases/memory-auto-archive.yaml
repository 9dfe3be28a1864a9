verdict: works
summary: The index that Claude Code generates leaves out dot folders, where cclint archives memories.
at: ~/.claude/projects/@SLUG@/memory/.archive/git.md
files:
  ~/.claude/projects/@SLUG@/memory/.archive/git.md: |
    ---
    description: Name every branch after a river.
    ---

    Old.
  ~/.claude/projects/@SLUG@/memory/tests.md: |
    Run them first.
works_when:
  not_sent:
    - Name every branch after a river.
