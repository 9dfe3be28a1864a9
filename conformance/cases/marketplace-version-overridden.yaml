verdict: broken
caught_by: {plugin-version-mismatch: warning}
summary: The version in plugin.json beats the one in the marketplace's entry, so a release that raises only the entry is still
  the old version.
at:
- .claude-plugin/marketplace.json
- addons/tally/.claude-plugin/plugin.json
files:
  .claude-plugin/marketplace.json: |
    {
      "name": "yard",
      "owner": {
        "name": "Yard team"
      },
      "plugins": [
        {
          "name": "tally",
          "source": "./addons/tally",
          "version": "2.4.0"
        }
      ]
    }
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {
        "yard": {
          "source": {
            "source": "directory",
            "path": "./"
          }
        }
      },
      "enabledPlugins": {
        "tally@yard": true
      }
    }
  addons/tally/.claude-plugin/plugin.json: |
    {
      "name": "tally",
      "version": "2.3.0"
    }
  addons/tally/commands/sum.md: |
    Add up the crates.
twin:
  addons/tally/.claude-plugin/plugin.json: |
    {
      "name": "tally",
      "version": "2.4.0"
    }
run:
  env:
    CLAUDE_CODE_SYNC_PLUGIN_INSTALL: '1'
works_when:
  init_has:
  - - plugins
    - 2.4.0
