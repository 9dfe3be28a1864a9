verdict: broken
caught_by: {plugin-hooks-wrapper: error}
summary: Inline hooks take no second hooks key.
at: qa/.claude-plugin/plugin.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "hooks": {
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
    }
twin:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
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
