verdict: broken
caught_by: {memory-exclude-ignored: warning}
summary: A ! pattern excludes all that the rest of it does not match.
at: .claude/settings.json
files:
  CLAUDE.md: |
    Name every branch after a river.
  .claude/settings.json: |
    {"claudeMdExcludes": ["**/old/**", "!**/old/keep/**"]}
twin:
  .claude/settings.json: |
    {"claudeMdExcludes": ["**/old/**"]}
works_when:
  sent:
    - Name every branch after a river.
