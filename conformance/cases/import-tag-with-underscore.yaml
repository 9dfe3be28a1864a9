verdict: broken
caught_by: {import-not-read: error}
summary: A tag with an underscore in its name opens an HTML block too, unlike in CommonMark.
at: CLAUDE.md
files:
  CLAUDE.md: |
    <git_rules>
    @git.md
    </git_rules>
  git.md: |
    Name every branch after a river.
twin:
  CLAUDE.md: |
    <git_rules>

    @git.md
    </git_rules>
works_when:
  sent:
    - Name every branch after a river.
