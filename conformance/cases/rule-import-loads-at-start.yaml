verdict: broken
caught_by: {rule-always-loads: warning}
summary: What a scoped rule imports does not inherit its paths.
at: docs/git.md
files:
  docs/git.md: |
    Name every branch after a river.
  .claude/rules/git.md: |
    ---
    paths: "src/**"
    ---

    @../../docs/git.md
  src/api/a.ts: |
    export {};
twin:
  docs/git.md: |
    ---
    paths: "src/**"
    ---

    Name every branch after a river.
works_when:
  not_sent:
    - Name every branch after a river.
