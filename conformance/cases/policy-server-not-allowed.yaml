verdict: broken
caught_by: {policy-server-not-allowed: error}
summary: The policy allows no server, and Claude gets the tool of one.
at: .mcp.json
files:
  .cclint.toml: |
    [policy]
    servers = []
  .mcp.json: |
    {"mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}}
  tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  .mcp.json: |
    {"mcpServers": {}}
works_when:
  init_lacks:
  - [tools, mcp__notes__lookup]
