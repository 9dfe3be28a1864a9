verdict: broken
caught_by: {marketplace-source-invalid: error}
summary: No variable is expanded in a marketplace's path.
at: .claude/settings.json
files:
  .claude-plugin/marketplace.json: |
    {"name": "team", "owner": {"name": "Platform"}, "plugins": [{"name": "qa", "source": "./qa"}]}
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {"team": {"source": {"source": "directory", "path": "${CLAUDE_PROJECT_DIR}"}}},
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
      "enabledPlugins": {"qa@team": true}
    }
run:
  env: {CLAUDE_CODE_SYNC_PLUGIN_INSTALL: '1'}
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
