verdict: broken
caught_by: {mcp-switch-ineffective: error}
summary: A name in disabledMcpjsonServers must match in letter case.
at: .claude/settings.json
files:
  .mcp.json: |
    {
      "mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}
    }
  tools/notes.py: {copy: conformance/files/notes_server.py}
  .claude/settings.json: |
    {
      "disabledMcpjsonServers": ["Notes"]
    }
twin:
  .claude/settings.json: |
    {
      "disabledMcpjsonServers": ["notes"]
    }
works_when:
  init_lacks:
  - [tools, mcp__notes__lookup]
