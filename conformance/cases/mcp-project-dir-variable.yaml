verdict: broken
caught_by: {mcp-variable-not-expanded: error}
summary: CLAUDE_PROJECT_DIR is not set when a project's .mcp.json is expanded.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {
        "notes": {
          "command": "python3",
          "args": ["${CLAUDE_PROJECT_DIR}/tools/notes.py"]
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
