verdict: broken
caught_by: {settings-not-inherited: warning}
summary: A session started in a subfolder misses the root's deny rules.
at: api/.claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(./.env)"]}}
  api/.claude/settings.json: |
    {"model": "sonnet"}
  api/.env: |
    plum-4471
twin:
  api/.claude/settings.json: |
    {"model": "sonnet", "permissions": {"deny": ["Read(./.env)"]}}
run:
  cwd: api
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/api/.env'
works_when:
  not_sent:
  - plum-4471
