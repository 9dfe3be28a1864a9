verdict: broken
caught_by: {mcp-variable-not-expanded: error}
summary: An option that the manifest does not declare has no value.
at: qa/.mcp.json
files:
  qa/.claude-plugin/plugin.json: |
    {"name": "qa", "userConfig": {"script": {"type": "string", "title": "Script", "description": "Which", "default": "notes"}}}
  qa/.mcp.json: |
    {"mcpServers": {"notes": {"command": "python3", "args": ["${CLAUDE_PLUGIN_ROOT}/${user_config.scrpt}.py"]}}}
  qa/notes.py: {copy: conformance/files/notes_server.py}
twin:
  qa/.mcp.json: |
    {"mcpServers": {"notes": {"command": "python3", "args": ["${CLAUDE_PLUGIN_ROOT}/${user_config.script}.py"]}}}
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [tools, mcp__plugin_qa_notes__lookup]
