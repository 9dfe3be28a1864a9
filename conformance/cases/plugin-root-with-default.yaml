verdict: broken
caught_by: {mcp-variable-not-expanded: error}
summary: Given a default, the plugin's folder is not substituted.
at: qa/.mcp.json
files:
  qa/.claude-plugin/plugin.json: |
    {"name": "qa"}
  qa/.mcp.json: |
    {"mcpServers": {"notes": {"command": "python3", "args": ["${CLAUDE_PLUGIN_ROOT:-.}/notes.py"]}}}
  qa/notes.py: {copy: conformance/files/notes_server.py}
twin:
  qa/.mcp.json: |
    {"mcpServers": {"notes": {"command": "python3", "args": ["${CLAUDE_PLUGIN_ROOT}/notes.py"]}}}
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [tools, mcp__plugin_qa_notes__lookup]
