verdict: broken
caught_by:
  mcp-file-not-read: warning
summary: The settings approve a server that only .vscode/mcp.json declares.
at: .vscode/mcp.json
files:
  .vscode/mcp.json: |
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
  .claude/settings.json: |
    {
      "enabledMcpjsonServers": [
        "notes"
      ]
    }
twin:
  .vscode/mcp.json: null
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
works_when:
  init_has:
  - - tools
    - mcp__notes__lookup
