verdict: broken
caught_by: {plugin-manifest-invalid: error}
summary: One invalid server in the manifest drops the whole plugin.
at: qa/.claude-plugin/plugin.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "mcpServers": {"a": {"url": "http://127.0.0.1:9"}}
    }
  qa/commands/lint.md: |
    Run the linter.
twin:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "mcpServers": {"a": {"type": "http", "url": "http://127.0.0.1:9"}}
    }
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
