verdict: works
summary: With a pluginRoot, a source may be a bare name.
at: .claude-plugin/marketplace.json
files:
  .claude-plugin/marketplace.json: |
    {
      "name": "team",
      "owner": {"name": "Platform"},
      "plugins": [{"name": "qa", "source": "qa"}],
      "metadata": {"pluginRoot": "./"}
    }
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {"team": {"source": {"source": "directory", "path": "./"}}},
      "enabledPlugins": {"qa@team": true}
    }
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa"
    }
  qa/commands/lint.md: |
    Run the linter.
run:
  env: {CLAUDE_CODE_SYNC_PLUGIN_INSTALL: '1'}
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
