verdict: broken
caught_by: {style-unknown: error}
summary: A style's subfolder adds no prefix to its name.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"outputStyle": "team:git"}
  .claude/output-styles/team/git.md: |
    Name every branch after a river.
twin:
  .claude/settings.json: |
    {"outputStyle": "git"}
works_when:
  sent:
    - Name every branch after a river.
