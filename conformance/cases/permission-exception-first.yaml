verdict: broken
caught_by: {permission-overridden: error}
summary: An exception undoes only the rules before it.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(!.env.example)", "Read(.env*)"]}}
  .env.example: |
    plum-4471
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(.env*)", "Read(!.env.example)"]}}
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/.env.example'
works_when:
  sent:
  - plum-4471
