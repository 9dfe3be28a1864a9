verdict: broken
caught_by: {mcp-server-cannot-start: error}
summary: No shell expands the tilde.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {"notes": {"command": "~/bin/notes"}}
    }
  tools/notes.py: {copy: conformance/files/notes_server.py}
  ~/bin/notes: {copy: conformance/files/notes_server.py, executable: true}
twin:
  .mcp.json: |
    {
      "mcpServers": {"notes": {"command": "${HOME}/bin/notes"}}
    }
works_when:
  init_has:
  - [tools, mcp__notes__lookup]
