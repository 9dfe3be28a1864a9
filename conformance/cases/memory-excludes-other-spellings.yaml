verdict: works
summary: In claudeMdExcludes, a leading ./ before ** is dropped and backslashes separate folders.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"claudeMdExcludes": ["./**/old/CLAUDE.md", "**\\older\\CLAUDE.md"]}
  old/CLAUDE.md: |
    Name every branch after a river.
  old/older/CLAUDE.md: |
    Name every branch after a river.
  old/older/a.c: |
    int a;
run:
  steps:
    - tool: Read
      input:
        file_path: '@PROJECT@/old/older/a.c'
works_when:
  not_sent:
    - Name every branch after a river.
