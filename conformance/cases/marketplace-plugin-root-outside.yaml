verdict: broken
caught_by: {marketplace-entry-invalid: error}
summary: A pluginRoot that climbs out of the marketplace is refused, so a plugin with a bare source name is never installed.
at: catalog/.claude-plugin/marketplace.json
files:
  catalog/.claude-plugin/marketplace.json: |
    {
      "name": "yard",
      "owner": {
        "name": "Yard team"
      },
      "metadata": {
        "pluginRoot": "../addons"
      },
      "plugins": [
        {
          "name": "tally",
          "source": "tally"
        }
      ]
    }
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {
        "yard": {
          "source": {
            "source": "directory",
            "path": "./catalog"
          }
        }
      },
      "enabledPlugins": {
        "tally@yard": true
      }
    }
  addons/tally/.claude-plugin/plugin.json: |
    {
      "name": "tally"
    }
  addons/tally/commands/sum.md: |
    Add up the crates.
twin:
  catalog/.claude-plugin/marketplace.json: |
    {
      "name": "yard",
      "owner": {
        "name": "Yard team"
      },
      "metadata": {
        "pluginRoot": "./addons"
      },
      "plugins": [
        {
          "name": "tally",
          "source": "tally"
        }
      ]
    }
  catalog/addons/tally/.claude-plugin/plugin.json: |
    {
      "name": "tally"
    }
  catalog/addons/tally/commands/sum.md: |
    Add up the crates.
run:
  env:
    CLAUDE_CODE_SYNC_PLUGIN_INSTALL: '1'
works_when:
  init_has:
  - - slash_commands
    - tally:sum
