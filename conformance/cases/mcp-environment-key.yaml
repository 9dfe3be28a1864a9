verdict: broken
caught_by: {mcp-key-ignored: error}
summary: The key environment is ignored, so the server lacks its variable.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {
        "notes": {
          "command": "python3",
          "args": ["tools/notes.py"],
          "environment": {"NOTES_TEAM": "payments"}
        }
      }
    }
  tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  .mcp.json: |
    {
      "mcpServers": {
        "notes": {
          "command": "python3",
          "args": ["tools/notes.py"],
          "env": {"NOTES_TEAM": "payments"}
        }
      }
    }
run:
  args: [--allowedTools, mcp__notes]
  steps:
  - tool: mcp__notes__lookup
    input: {}
works_when:
  sent: [team is payments]
