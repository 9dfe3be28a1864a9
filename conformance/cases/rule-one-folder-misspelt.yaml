verdict: broken
caught_by: {rule-never-matches: warning}
summary: One pattern of two names a folder that is not there.
at: .claude/rules/git.md
files:
  .claude/rules/git.md: |
    ---
    paths: ["lib/**", "scr/**"]
    ---

    Name every branch after a river.
  src/api/a.ts: |
    export {};
  lib/b.ts: |
    export {};
twin:
  .claude/rules/git.md: |
    ---
    paths: ["lib/**", "src/**"]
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
