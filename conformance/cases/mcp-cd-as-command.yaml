verdict: broken
caught_by: {mcp-server-cannot-start: error}
summary: No shell is started, so cd is no command.
at: .mcp.json
files:
  .mcp.json: |
    {"mcpServers": {"notes": {"command": "cd", "args": ["tools", "&&", "python3", "notes.py"]}}}
  tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  .mcp.json: |
    {"mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}}
works_when:
  init_has:
  - [tools, mcp__notes__lookup]
