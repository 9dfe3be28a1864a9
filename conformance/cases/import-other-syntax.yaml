verdict: broken
caught_by: {import-missing: warning}
summary: Another tool's include line imports nothing.
at: CLAUDE.md
files:
  CLAUDE.md: |
    !include docs/git.md
  docs/git.md: |
    Name every branch after a river.
twin:
  CLAUDE.md: |
    @docs/git.md
works_when:
  sent:
    - Name every branch after a river.
