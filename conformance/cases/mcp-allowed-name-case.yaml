verdict: broken
caught_by:
  mcp-switch-ineffective: error
summary: A serverName in the wrong letter case allows no server.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "allowedMcpServers": [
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
      "allowedMcpServers": [
        {
          "serverName": "notes"
        }
      ]
    }
works_when:
  init_has:
  - - tools
    - mcp__notes__lookup
