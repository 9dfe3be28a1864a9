verdict: broken
caught_by: {import-needs-approval: warning}
summary: In print mode, a project file cannot import from outside the project without an earlier approval.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @~/handbook/git.md
  ~/handbook/git.md: |
    Name every branch after a river.
twin:
  CLAUDE.md: |
    @git.md
  git.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
