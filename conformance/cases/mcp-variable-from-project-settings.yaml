verdict: broken
caught_by: {mcp-variable-out-of-reach: warning}
summary: Expansion does not see env in project settings.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {
        "notes": {
          "command": "python3",
          "args": ["tools/notes.py"],
          "env": {"NOTES_TEAM": "${NOTES_TEAM}"}
        }
      }
    }
  tools/notes.py: {copy: conformance/files/notes_server.py}
  .claude/settings.json: |
    {
      "env": {"NOTES_TEAM": "payments"}
    }
twin:
  .mcp.json: |
    {
      "mcpServers": {"notes": {"command": "python3", "args": ["tools/notes.py"]}}
    }
run:
  args: [--allowedTools, mcp__notes]
  steps:
  - tool: mcp__notes__lookup
    input: {}
works_when:
  sent: [team is payments]
