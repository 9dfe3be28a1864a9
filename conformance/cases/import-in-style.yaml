verdict: broken
caught_by: {import-not-expanded: error}
summary: Imports are not expanded in an output style.
at: .claude/output-styles/terse.md
files:
  .claude/output-styles/terse.md: |
    @../git.md
  .claude/git.md: |
    Name every branch after a river.
  .claude/settings.json: |
    {"outputStyle": "terse"}
twin:
  .claude/output-styles/terse.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
