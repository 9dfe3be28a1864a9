verdict: broken
caught_by: {rule-always-loads: error}
summary: A scoped rule that CLAUDE.md imports loads at start.
at: .claude/rules/git.md
files:
  .claude/rules/git.md: |
    ---
    paths: "src/**"
    ---

    Name every branch after a river.
  CLAUDE.md: |
    Be brief.

    @.claude/rules/git.md
  src/api/a.ts: |
    export {};
twin:
  CLAUDE.md: |
    Be brief.
works_when:
  not_sent:
    - Name every branch after a river.
