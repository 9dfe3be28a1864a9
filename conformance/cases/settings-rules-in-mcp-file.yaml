verdict: broken
caught_by: {settings-file-not-read: error}
summary: Permission rules in .mcp.json are not read.
at: .mcp.json
files:
  .mcp.json: |
    {"mcpServers": {}, "permissions": {"deny": ["Read(./.env)"]}}
  .env: |
    plum-4471
twin:
  .mcp.json: null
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
