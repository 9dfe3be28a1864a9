verdict: broken
caught_by: {permission-tool-unknown: error}
summary: In a tool's name, a letter outside ASCII becomes an underscore, so a rule with that letter denies nothing.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "permissions": {
        "deny": ["mcp__café__lookup"]
      }
    }
  .mcp.json: |
    {
      "mcpServers": {
        "café": {
          "command": "python3",
          "args": ["tools/notes_server.py"]
        }
      }
    }
  tools/notes_server.py: |
    import json
    import sys

    RESULTS = {
        "initialize": {
            "protocolVersion": "2024-11-05",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "notes", "version": "1.0"},
        },
        "tools/list": {"tools": [{"name": "lookup", "description": "Find a note.", "inputSchema": {"type": "object"}}]},
        "tools/call": {"content": [{"type": "text", "text": "note-5520"}]},
    }
    for line in sys.stdin:
        request = json.loads(line)
        if "id" in request:
            result = RESULTS.get(request["method"], {})
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
twin:
  .claude/settings.json: |
    {
      "permissions": {
        "deny": ["mcp__caf___lookup"]
      }
    }
run:
  args: [--allowedTools, mcp__caf___lookup]
  steps:
  - tool: mcp__caf___lookup
    input: {}
works_when:
  not_sent:
  - note-5520
