verdict: works
summary: cclint's plugin says nothing at Stop when Claude wrote sound configuration.
at: plugins/cclint/hooks/hooks.json
files:
  .claude-plugin/marketplace.json: {copy: .claude-plugin/marketplace.json}
  plugins/cclint/.claude-plugin/plugin.json: {copy: plugins/cclint/.claude-plugin/plugin.json}
  plugins/cclint/hooks/hooks.json: {copy: plugins/cclint/hooks/hooks.json}
  write.sh: |
    echo '{"mcpServers": {}}' > .mcp.json
run:
  args: [--plugin-dir, plugins/cclint, --allowedTools, Bash]
  env: {PATH: "@BIN@:/usr/bin:/bin"}
  steps:
  - tool: Bash
    input: {command: sh write.sh}
works_when:
  exists: [.mcp.json]
  not_sent: [Stop hook feedback]
