verdict: broken
caught_by: {mcp-key-ignored: error}
summary: cwd is ignored, so the script is not found.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {
        "notes": {
          "command": "python3",
          "args": ["notes.py"],
          "cwd": "tools"
        }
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
