verdict: broken
caught_by: {plugin-option-in-shell: error}
summary: A hook in shell form may not use ${user_config.*}, so Claude Code refuses to run it.
at: plug/hooks/hooks.json
files:
  plug/.claude-plugin/plugin.json: |
    {
      "name": "plug",
      "userConfig": {
        "team": {
          "type": "string",
          "title": "Team",
          "description": "The name of your team."
        }
      }
    }
  ~/.claude/settings.json: |
    {
      "pluginConfigs": {
        "plug@inline": {
          "options": {
            "team": "core"
          }
        }
      }
    }
  plug/hooks/hooks.json: |
    {
      "hooks": {
        "SessionStart": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "echo \"The team is ${user_config.team}\""
              }
            ]
          }
        ]
      }
    }
twin:
  plug/hooks/hooks.json: |
    {
      "hooks": {
        "SessionStart": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "echo \"The team is $CLAUDE_PLUGIN_OPTION_TEAM\""
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --plugin-dir
  - plug
works_when:
  sent:
  - The team is core
