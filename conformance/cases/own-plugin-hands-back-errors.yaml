verdict: works
summary: cclint's plugin tells Claude at Stop that the settings it wrote do not parse.
at: plugins/cclint/hooks/hooks.json
files:
  .claude-plugin/marketplace.json: {copy: .claude-plugin/marketplace.json}
  plugins/cclint/.claude-plugin/plugin.json: {copy: plugins/cclint/.claude-plugin/plugin.json}
  plugins/cclint/hooks/hooks.json: {copy: plugins/cclint/hooks/hooks.json}
  write.sh: |
    echo '{"mcpServers": {},}' > .mcp.json
run:
  args: [--plugin-dir, plugins/cclint, --allowedTools, Bash]
  env: {PATH: "@BIN@:/usr/bin:/bin"}
  steps:
  - tool: Bash
    input: {command: sh write.sh}
works_when:
  exists: [.mcp.json]
  sent: [Stop hook feedback, "error[json-invalid]"]
