verdict: broken
caught_by: {mcp-server-cannot-start: error}
summary: A script that is the command needs its executable bit.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {"notes": {"command": "./tools/notes.py"}}
    }
  tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  tools/notes.py: {copy: conformance/files/notes_server.py, executable: true}
works_when:
  init_has:
  - [tools, mcp__notes__lookup]
