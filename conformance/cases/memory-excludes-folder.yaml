verdict: broken
caught_by: {memory-exclude-ignored: error}
summary: A pattern in claudeMdExcludes that names a folder does not cover the files in it.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"claudeMdExcludes": ["**/old"]}
  old/CLAUDE.md: |
    Name every branch after a river.
  old/a.c: |
    int a;
twin:
  .claude/settings.json: |
    {"claudeMdExcludes": ["**/old/**"]}
run:
  steps:
    - tool: Read
      input:
        file_path: '@PROJECT@/old/a.c'
works_when:
  not_sent:
    - Name every branch after a river.
