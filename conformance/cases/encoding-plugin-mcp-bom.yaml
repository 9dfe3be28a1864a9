verdict: broken
caught_by: {file-encoding: error}
summary: A plugin's .mcp.json is not read if it begins with a BOM.
at: p/.mcp.json
files:
  p/.claude-plugin/plugin.json: '{"name": "p"}'
  p/.mcp.json: {text: '{"mcpServers": {"notes": {"command": "true"}}}', encoding: utf-8-sig}
twin: {p/.mcp.json: '{"mcpServers": {"notes": {"command": "true"}}}'}
run:
  args: [--plugin-dir, p]
works_when:
  init_has:
  - [mcp_servers, 'plugin:p:notes']
