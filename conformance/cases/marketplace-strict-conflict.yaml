verdict: broken
caught_by: {marketplace-entry-invalid: error}
summary: An entry with strict false and parts of its own conflicts with plugin.json.
at: .claude-plugin/marketplace.json
files:
  .claude-plugin/marketplace.json: |
    {
      "name": "team",
      "owner": {"name": "Platform"},
      "plugins": [
        {
          "name": "qa",
          "source": "./qa",
          "strict": false,
          "commands": "./commands"
        }
      ]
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
