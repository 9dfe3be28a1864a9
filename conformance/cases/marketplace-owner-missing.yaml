verdict: broken
caught_by: {marketplace-invalid: error}
summary: A marketplace without an owner is not added.
at: .claude-plugin/marketplace.json
files:
  .claude-plugin/marketplace.json: |
    {
      "name": "team",
      "plugins": [{"name": "qa", "source": "./qa"}]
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
twin:
  .claude-plugin/marketplace.json: |
    {
      "name": "team",
      "owner": {"name": "Platform"},
      "plugins": [{"name": "qa", "source": "./qa"}]
    }
run:
  env: {CLAUDE_CODE_SYNC_PLUGIN_INSTALL: '1'}
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
