verdict: broken
caught_by: {plugin-not-enabled: warning}
summary: The shared settings enable a plugin but do not say where its marketplace is, so a fresh clone lacks it.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "enabledPlugins": {
        "harbour@harbour-tools": true
      }
    }
  ~/src/harbour-tools/.claude-plugin/marketplace.json: |
    {
      "name": "harbour-tools",
      "owner": {
        "name": "Example Team"
      },
      "plugins": [
        {
          "name": "harbour",
          "source": "./plugins/harbour",
          "description": "Helpers for harbour schedules."
        }
      ]
    }
  ~/src/harbour-tools/plugins/harbour/.claude-plugin/plugin.json: |
    {
      "name": "harbour",
      "version": "1.2.0",
      "description": "Helpers of the harbour team.",
      "author": {
        "name": "Example Team"
      }
    }
  ~/src/harbour-tools/plugins/harbour/skills/tides/SKILL.md: |
    ---
    name: tides
    description: Reads a tide table. Use when asked about berthing times.
    ---

    Find the next high water and give it in local time.
twin:
  .claude/settings.json: |
    {
      "extraKnownMarketplaces": {
        "harbour-tools": {
          "source": {
            "source": "directory",
            "path": "@HOME@/src/harbour-tools"
          }
        }
      },
      "enabledPlugins": {
        "harbour@harbour-tools": true
      }
    }
works_when:
  init_has:
  - - skills
    - harbour:tides
