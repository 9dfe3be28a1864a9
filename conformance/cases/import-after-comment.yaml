verdict: works
summary: An import on the same line as a closed comment is read.
at: CLAUDE.md
files:
  CLAUDE.md: |
    <!-- shared --> @git.md
  git.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
