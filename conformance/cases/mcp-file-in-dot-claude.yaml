verdict: broken
caught_by: {mcp-file-not-read: error}
summary: Servers in .claude/mcp.json are not read.
at: .claude/mcp.json
files:
  .claude/mcp.json: |
    {
      "mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}
    }
  tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  .claude/mcp.json: null
  .mcp.json: |
    {
      "mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}
    }
works_when:
  init_has:
  - [tools, mcp__notes__lookup]
