verdict: broken
caught_by: {mcp-servers-misplaced: error}
summary: The servers key of VS Code is not read.
at: .mcp.json
files:
  .mcp.json: |
    {
      "servers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}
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
