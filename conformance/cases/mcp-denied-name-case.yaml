verdict: broken
caught_by:
  mcp-switch-ineffective: error
summary: A serverName in the wrong letter case denies no server.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "deniedMcpServers": [
        {
          "serverName": "Notes"
        }
      ]
    }
  .mcp.json: |
    {
      "mcpServers": {
        "notes": {
          "command": "python3",
          "args": [
            "tools/srv.py"
          ]
        }
      }
    }
  tools/srv.py:
    copy: conformance/files/notes_server.py
twin:
  .claude/settings.json: |
    {
      "deniedMcpServers": [
        {
          "serverName": "notes"
        }
      ]
    }
works_when:
  init_lacks:
  - - tools
    - mcp__notes__lookup
