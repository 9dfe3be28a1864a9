verdict: broken
caught_by: {import-not-text: error}
summary: An .mdc file is not imported, although a link to it called .md is.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @.cursor/rules/git.mdc
  .cursor/rules/git.mdc: |
    Name every branch after a river.
twin:
  CLAUDE.md: |
    @git.md
  git.md:
    link: .cursor/rules/git.mdc
works_when:
  sent:
    - Name every branch after a river.
