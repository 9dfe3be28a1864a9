verdict: broken
caught_by: {mcp-server-cannot-start: error}
summary: A plugin's shell line runs in the project too.
at: qa/.mcp.json
files:
  qa/.claude-plugin/plugin.json: |
    {"name": "qa"}
  qa/.mcp.json: |
    {"mcpServers": {"notes": {"command": "sh", "args": ["-c", "python3 ./notes.py"]}}}
  qa/notes.py: {copy: conformance/files/notes_server.py}
twin:
  qa/.mcp.json: |
    {"mcpServers": {"notes": {"command": "sh", "args": ["-c", "python3 ${CLAUDE_PLUGIN_ROOT}/notes.py"]}}}
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [tools, mcp__plugin_qa_notes__lookup]
