verdict: works
summary: A command is one path, so it may hold a space.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {"notes": {"command": "my tools/notes"}}
    }
  tools/notes.py: {copy: conformance/files/notes_server.py}
  my tools/notes: {copy: conformance/files/notes_server.py, executable: true}
works_when:
  init_has:
  - [tools, mcp__notes__lookup]
