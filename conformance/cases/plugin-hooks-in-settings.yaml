verdict: broken
caught_by: {plugin-setting-ignored: error}
summary: Hooks in a plugin's settings.json are not read.
at: qa/settings.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa"
    }
  qa/settings.json: |
    {
      "hooks": {
        "SessionStart": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "echo Main is frozen on Fridays."
              }
            ]
          }
        ]
      }
    }
twin:
  qa/settings.json: null
  qa/hooks/hooks.json: |
    {
      "hooks": {
        "SessionStart": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "echo Main is frozen on Fridays."
              }
            ]
          }
        ]
      }
    }
run:
  args: [--plugin-dir, qa]
works_when:
  sent: [frozen on Fridays]
