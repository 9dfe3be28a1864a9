verdict: broken
caught_by: {mcp-server-not-portable: warning}
summary: A relative script is looked for where Claude Code starts.
at: .mcp.json
files:
  .mcp.json: |
    {"mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}}
  web/.claude/settings.json: |
    {}
  tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  .mcp.json: |
    {"mcpServers": {"notes": {"command": "python3", "args": ["@PROJECT@/tools/notes.py"]}}}
run:
  cwd: web
works_when:
  init_has:
  - [tools, mcp__notes__lookup]
