verdict: broken
caught_by: {rule-never-matches: error}
summary: A list of ! patterns alone matches nothing.
at: .claude/rules/git.md
files:
  .claude/rules/git.md: |
    ---
    paths: "!docs/**"
    ---

    Name every branch after a river.
  src/api/a.ts: |
    export {};
twin:
  .claude/rules/git.md: |
    ---
    paths: "**/*.*, !docs/**/*"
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
