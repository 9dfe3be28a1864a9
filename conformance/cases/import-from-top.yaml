verdict: broken
caught_by: {import-missing: error}
summary: A leading slash means the top of the file system, not the project root.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @/docs/git.md
  docs/git.md: |
    Name every branch after a river.
twin:
  CLAUDE.md: |
    @docs/git.md
works_when:
  sent:
    - Name every branch after a river.
