verdict: broken
caught_by: {import-not-text: error}
summary: .markdown is not on the list of extensions that are imported.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @git.markdown
  git.markdown: |
    Name every branch after a river.
twin:
  CLAUDE.md: |
    @git.md
  git.markdown: null
  git.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
