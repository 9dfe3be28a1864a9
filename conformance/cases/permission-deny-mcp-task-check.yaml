verdict: works
interactive: true
summary: McpTaskCheck is a tool of interactive sessions, and a deny rule removes it.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "permissions": {
        "deny": [
          "McpTaskCheck"
        ]
      }
    }
works_when:
  not_sent:
  - 'McpTaskCheck: When the user asks'
