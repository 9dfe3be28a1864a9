verdict: broken
caught_by: {permission-overridden: error}
summary: Deny beats allow however narrow, so the example file cannot be read.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"allow": ["Read(.env.example)"], "deny": ["Read(.env*)"]}}
  .env.example: |
    DB_PASSWORD=fill-me-in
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
  - fill-me-in
