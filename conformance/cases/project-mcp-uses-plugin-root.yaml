verdict: broken
caught_by: {mcp-variable-not-expanded: warning}
summary: A repository that is also a plugin uses CLAUDE_PLUGIN_ROOT in its root .mcp.json, which fails when it is opened as
  a project.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {
        "rulings": {
          "command": "python3",
          "args": [
            "${CLAUDE_PLUGIN_ROOT}/server/main.py"
          ]
        }
      }
    }
  .claude-plugin/plugin.json: |
    {
      "name": "rulings",
      "version": "1.2.0",
      "description": "Helpers of the rulings team.",
      "author": {
        "name": "Example Team"
      },
      "mcpServers": {
        "rulings": {
          "command": "python3",
          "args": [
            "${CLAUDE_PLUGIN_ROOT}/server/main.py"
          ]
        }
      }
    }
  server/main.py: |
    import json
    import sys

    TOOLS = [{"name": "find_ruling", "description": "Looks a ruling up by its number.", "inputSchema": {"type": "object"}}]

    for line in sys.stdin:
        message = json.loads(line)
        if "id" not in message:
            continue
        if message["method"] == "initialize":
            result = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "rulings", "version": "0.3.0"}}
        elif message["method"] == "tools/list":
            result = {"tools": TOOLS}
        elif message["method"] == "tools/call":
            result = {"content": [{"type": "text", "text": "ruling 12 was upheld"}]}
        else:
            result = {}
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)
twin:
  .mcp.json: |
    {
      "mcpServers": {
        "rulings": {
          "command": "python3",
          "args": [
            "server/main.py"
          ]
        }
      }
    }
works_when:
  init_has:
  - - tools
    - mcp__rulings__find_ruling
