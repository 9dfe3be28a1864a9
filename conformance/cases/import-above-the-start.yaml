verdict: broken
caught_by: {import-needs-approval: warning}
summary: After a start in a subfolder, the root's imports need approval.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @docs/git.md
  docs/git.md: |
    Name every branch after a river.
  web/.claude/settings.json: |
    {}
twin:
  CLAUDE.md: |
    Name every branch after a river.
run:
  cwd: web
works_when:
  sent:
    - Name every branch after a river.
