verdict: broken
caught_by: {style-misplaced: error}
summary: Output styles are read from output-styles, and not from output_styles.
at: .claude/output_styles/terse.md
files:
  .claude/output_styles/terse.md: |
    Name every branch after a river.
  .claude/settings.json: |
    {"outputStyle": "terse"}
twin:
  .claude/output_styles/terse.md: null
  .claude/output-styles/terse.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
