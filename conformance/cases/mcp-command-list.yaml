verdict: broken
caught_by: {mcp-server-invalid: error}
summary: The type local and a list as command are another tool's form, and drop the server.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {
        "notes": {"type": "local", "command": ["python3", "tools/notes.py"]}
      }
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
