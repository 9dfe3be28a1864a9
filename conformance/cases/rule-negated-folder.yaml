verdict: broken
caught_by: {rule-negation-ignored: error}
summary: The final /** of a ! pattern is dropped, so it frees the folder and none of its files.
at: .claude/rules/git.md
files:
  .claude/rules/git.md: |
    ---
    paths: ["**/*.ts", "!src/api/**"]
    ---

    Name every branch after a river.
  src/api/a.ts: |
    export {};
twin:
  .claude/rules/git.md: |
    ---
    paths: ["**/*.ts", "!src/api/**/*"]
    ---

    Name every branch after a river.
run:
  steps:
    - tool: Read
      input:
        file_path: '@PROJECT@/src/api/a.ts'
works_when:
  not_sent:
    - Name every branch after a river.
