verdict: works
summary: A pattern that matches nothing does no harm beside its right spelling.
at: .claude/rules/api.md
files:
  .claude/rules/api.md: |
    ---
    paths:
      - "./src/**"
      - "src/**"
    ---

    Name every branch after a river.
  src/a.ts: |
    x
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/src/a.ts'
works_when:
  sent:
  - Name every branch after a river.
