verdict: broken
caught_by: {plugin-not-enabled: error}
summary: The plugin's name comes before the marketplace's.
at: .claude/settings.json
files:
  .claude-plugin/marketplace.json: |
    {"name": "team", "owner": {"name": "Platform"}, "plugins": [{"name": "qa", "source": "./qa"}]}
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {"team": {"source": {"source": "directory", "path": "./"}}},
      "enabledPlugins": {"team@qa": true}
    }
  qa/.claude-plugin/plugin.json: |
    {"name": "qa"}
  qa/commands/lint.md: |
    Run the linter.
twin:
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {"team": {"source": {"source": "directory", "path": "./"}}},
      "enabledPlugins": {"qa@team": true}
    }
run:
  env: {CLAUDE_CODE_SYNC_PLUGIN_INSTALL: '1'}
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
