verdict: broken
caught_by: {rule-always-loads: error}
summary: Paths counts only at the top level of the frontmatter.
at: .claude/rules/git.md
files:
  .claude/rules/git.md: |
    ---
    metadata:
      paths: ["src/**"]
    ---

    Name every branch after a river.
  src/api/a.ts: |
    export {};
twin:
  .claude/rules/git.md: |
    ---
    paths: ["src/**"]
    ---

    Name every branch after a river.
works_when:
  not_sent:
    - Name every branch after a river.
