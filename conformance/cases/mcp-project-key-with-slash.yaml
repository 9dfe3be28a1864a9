verdict: broken
caught_by:
  mcp-servers-misplaced: error
summary: A project's key in ~/.claude.json must not end in a slash.
at: ~/.claude.json
files:
  ~/.claude.json: |
    {
      "projects": {
        "@PROJECT@/": {
          "mcpServers": {
            "notes": {
              "command": "python3",
              "args": [
                "tools/srv.py"
              ]
            }
          }
        }
      }
    }
  tools/srv.py:
    copy: conformance/files/notes_server.py
twin:
  ~/.claude.json: |
    {
      "projects": {
        "@PROJECT@": {
          "mcpServers": {
            "notes": {
              "command": "python3",
              "args": [
                "tools/srv.py"
              ]
            }
          }
        }
      }
    }
works_when:
  init_has:
  - - tools
    - mcp__notes__lookup
