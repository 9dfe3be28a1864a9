verdict: broken
caught_by: {mcp-key-repeated: error}
summary: A second mcpServers hides the first.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}},
      "mcpServers": {}
    }
  tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  .mcp.json: |
    {"mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}}
works_when:
  init_has:
  - [tools, mcp__notes__lookup]
