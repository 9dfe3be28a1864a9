verdict: broken
caught_by: {import-not-read: warning}
summary: An import between backticks is plain text.
at: CLAUDE.md
files:
  CLAUDE.md: |
    Follow `@docs/git.md` for every change.
  docs/git.md: |
    Name every branch after a river.
twin:
  CLAUDE.md: |
    Follow @docs/git.md for every change.
works_when:
  sent:
    - Name every branch after a river.
