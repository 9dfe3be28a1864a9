verdict: broken
caught_by: {rule-never-matches: error}
summary: An inline list of unquoted globs is repaired into a string that keeps its brackets.
at: .claude/rules/git.md
files:
  .claude/rules/git.md: |
    ---
    paths: [**/*.ts, **/*.tsx]
    ---

    Name every branch after a river.
  src/api/a.ts: |
    export {};
twin:
  .claude/rules/git.md: |
    ---
    paths: ["**/*.ts", "**/*.tsx"]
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
