verdict: broken
caught_by: {plugin-part-misplaced: error}
summary: A hooks.json in the plugin's root is not read.
at: qa/hooks.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa"
    }
  qa/hooks.json: |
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
  qa/hooks.json: null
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
