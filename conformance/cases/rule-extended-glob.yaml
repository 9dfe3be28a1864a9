verdict: broken
caught_by: {rule-never-matches: error}
summary: An extended glob matches nothing.
at: .claude/rules/git.md
files:
  .claude/rules/git.md: |
    ---
    paths: "src/**/!(*.test).ts"
    ---

    Name every branch after a river.
  src/api/a.ts: |
    export {};
twin:
  .claude/rules/git.md: |
    ---
    paths: "src/**/*.ts, !src/**/*.test.ts"
    ---

    Name every branch after a river.
run:
  steps:
    - tool: Read
      input:
        file_path: '@PROJECT@/src/api/a.ts'
works_when:
  sent:
    - Name every branch after a river.
