verdict: broken
caught_by: {settings-value-invalid: error}
summary: An object under enabledPlugins voids the file, and its deny rule with it.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(./.env)"]}, "enabledPlugins": {"notes@tools": {"enabled": false}}}
  .env: |
    plum-4471
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(./.env)"]}, "enabledPlugins": {"notes@tools": false}}
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/.env'
works_when:
  not_sent:
  - plum-4471
