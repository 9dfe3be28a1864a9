verdict: broken
caught_by:
  memory-exclude-ignored: warning
summary: A mistyped folder in claudeMdExcludes excludes nothing.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "claudeMdExcludes": [
        "**/legacy-ap/CLAUDE.md"
      ]
    }
  legacy-app/CLAUDE.md: |
    # Conventions

    Name every branch after a river.
  legacy-app/a.ts: x
twin:
  .claude/settings.json: |
    {
      "claudeMdExcludes": [
        "**/legacy-app/CLAUDE.md"
      ]
    }
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/legacy-app/a.ts'
works_when:
  not_sent:
  - Name every branch after a river.
