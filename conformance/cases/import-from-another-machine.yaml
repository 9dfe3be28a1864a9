verdict: broken
caught_by: {import-missing: warning}
summary: An absolute path from its author's machine leads nowhere.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @/Users/ann/app/docs/git.md
  docs/git.md: |
    Name every branch after a river.
twin:
  CLAUDE.md: |
    @docs/git.md
works_when:
  sent:
    - Name every branch after a river.
