verdict: broken
caught_by: {policy-plugin-not-allowed: error}
summary: The policy allows no plugin, and the command of one is offered.
at: .claude/settings.json
files:
  .cclint.toml: |
    [policy]
    plugins = []
  .claude-plugin/marketplace.json: |
    {"name": "team", "owner": {"name": "Platform"}, "plugins": [{"name": "qa", "source": "./qa"}]}
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {"team": {"source": {"source": "directory", "path": "./"}}},
      "enabledPlugins": {"qa@team": true}
    }
  qa/.claude-plugin/plugin.json: |
    {"name": "qa"}
  qa/commands/lint.md: |
    Run the linter.
twin:
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {"team": {"source": {"source": "directory", "path": "./"}}},
      "enabledPlugins": {"qa@team": false}
    }
run:
  env: {CLAUDE_CODE_SYNC_PLUGIN_INSTALL: '1'}
works_when:
  init_lacks:
  - [slash_commands, 'qa:lint']
