verdict: broken
caught_by: {mcp-servers-misplaced: error}
summary: A project's .mcp.json needs its mcpServers key.
at: .mcp.json
files:
  .mcp.json: |
    {
      "notes": {"command": "python3", "args": ["tools/notes.py"]}
    }
  tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  .mcp.json: |
    {
      "mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}
    }
works_when:
  init_has:
  - [tools, mcp__notes__lookup]
