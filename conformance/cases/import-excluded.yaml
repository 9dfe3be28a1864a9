verdict: broken
caught_by:
  import-not-read: warning
summary: claudeMdExcludes covers imports too.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @docs/style.md
  docs/style.md: |
    # Conventions

    Name every branch after a river.
  .claude/settings.json: |
    {
      "claudeMdExcludes": [
        "**/docs/**"
      ]
    }
twin:
  .claude/settings.json: |
    {
      "claudeMdExcludes": [
        "**/docs/CLAUDE.md"
      ]
    }
works_when:
  sent:
  - Name every branch after a river.
