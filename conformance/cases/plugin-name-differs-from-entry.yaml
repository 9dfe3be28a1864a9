verdict: works
summary: The entry's name enables a plugin, and the manifest's name prefixes its commands.
at: .claude-plugin/marketplace.json
files:
  .claude-plugin/marketplace.json: |
    {
      "name": "team",
      "owner": {
        "name": "P"
      },
      "plugins": [
        {
          "name": "qa",
          "source": "./qa"
        }
      ]
    }
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {
        "team": {
          "source": {
            "source": "directory",
            "path": "./"
          }
        }
      },
      "enabledPlugins": {
        "qa@team": true
      }
    }
  qa/.claude-plugin/plugin.json: |
    {
      "name": "quality"
    }
  qa/commands/lint.md: |
    Lint.
run:
  env:
    CLAUDE_CODE_SYNC_PLUGIN_INSTALL: '1'
works_when:
  init_has:
  - - slash_commands
    - quality:lint
