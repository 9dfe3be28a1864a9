verdict: broken
caught_by: {mcp-server-cannot-start: error}
summary: A plugin's server starts in the project, so a relative script is not found.
at: qa/.mcp.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa"
    }
  qa/.mcp.json: |
    {
      "mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}
    }
  qa/tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  qa/.mcp.json: |
    {
      "mcpServers": {
        "notes": {
          "command": "python3",
          "args": ["${CLAUDE_PLUGIN_ROOT}/tools/notes.py"]
        }
      }
    }
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [tools, mcp__plugin_qa_notes__lookup]
