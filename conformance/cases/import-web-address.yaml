verdict: broken
caught_by: {import-missing: error}
summary: A web address is not fetched.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @https://example.com/git.md
  docs/git.md: |
    Name every branch after a river.
twin:
  CLAUDE.md: |
    @docs/git.md
works_when:
  sent:
    - Name every branch after a river.
