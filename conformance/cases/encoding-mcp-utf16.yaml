verdict: broken
caught_by: {file-encoding: error}
summary: No server is loaded from a .mcp.json in UTF-16.
at: .mcp.json
files:
  .mcp.json: {text: '{"mcpServers": {"notes": {"command": "true"}}}', encoding: utf-16}
twin: {.mcp.json: '{"mcpServers": {"notes": {"command": "true"}}}'}
works_when:
  init_has:
  - [mcp_servers, notes]
