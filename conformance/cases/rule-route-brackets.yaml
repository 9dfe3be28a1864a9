verdict: broken
caught_by: {rule-never-matches: error}
summary: Brackets in a pattern are a character class, so a route folder needs them escaped.
at: .claude/rules/git.md
files:
  .claude/rules/git.md: |
    ---
    paths: "app/[id]/**"
    ---

    Name every branch after a river.
  app/[id]/page.tsx: |
    export {};
twin:
  .claude/rules/git.md: |
    ---
    paths: 'app/\[id\]/**'
    ---

    Name every branch after a river.
run:
  steps:
    - tool: Read
      input:
        file_path: '@PROJECT@/app/[id]/page.tsx'
works_when:
  sent:
    - Name every branch after a river.
