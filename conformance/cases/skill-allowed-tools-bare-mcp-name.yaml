verdict: broken
caught_by: {skill-tool-rule-never-matches: warning}
only_in: [print]
summary: An MCP tool named in allowed-tools without its mcp__server__ prefix approves nothing, so the call is refused.
at: .claude/skills/stock/SKILL.md
files:
  .claude/skills/stock/SKILL.md: |
    ---
    description: Report the stock level.
    allowed-tools: count_crates
    ---

    Ask the depot how many crates there are.
  .mcp.json: |
    {
      "mcpServers": {
        "depot": {
          "command": "python3",
          "args": [
            "tools/depot.py"
          ]
        }
      }
    }
  tools/depot.py: |
    import json
    import sys

    ANSWERS = {
        "initialize": {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}, "serverInfo": {"name": "depot", "version": "1"}},
        "tools/list": {"tools": [{"name": "count_crates", "description": "Count the crates.", "inputSchema": {"type": "object"}}]},
        "tools/call": {"content": [{"type": "text", "text": "crates-8841"}]},
    }
    for line in sys.stdin:
        asked = json.loads(line)
        if "id" in asked:
            print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], "result": ANSWERS.get(asked["method"], {})}), flush=True)
twin:
  .claude/skills/stock/SKILL.md: |
    ---
    description: Report the stock level.
    allowed-tools: mcp__depot__count_crates
    ---

    Ask the depot how many crates there are.
run:
  prompt: /stock
  args:
  - --permission-mode
  - default
  steps:
  - tool: mcp__depot__count_crates
    input: {}
works_when:
  sent:
  - crates-8841
