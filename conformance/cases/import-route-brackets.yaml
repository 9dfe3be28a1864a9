verdict: works
summary: Brackets in an import's path are literal.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @app/[id]/git.md
  app/[id]/git.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
