verdict: broken
caught_by: {settings-key-misplaced: error}
summary: A deny list outside permissions is dropped.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"deny": ["Read(./.env)"]}
  .env: |
    plum-4471
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(./.env)"]}}
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/.env'
works_when:
  not_sent:
  - plum-4471
