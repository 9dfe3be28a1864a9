verdict: broken
caught_by: {mcp-server-cannot-start: error}
summary: A URL with a space in its host does not parse, so the server never connects.
at: .mcp.json
files:
  .mcp.json: |
    {
      "mcpServers": {
        "depot": {
          "type": "http",
          "alwaysLoad": true,
          "url": "http://127.0.0.1 :@PORT@/mcp",
          "headersHelper": "python3 tools/depot_http.py"
        }
      }
    }
  tools/depot_http.py: |
    """Starts a small MCP server on loopback, then prints the headers that Claude Code asked for."""
    import http.server
    import json
    import os

    ANSWERS = {
        "initialize": {"protocolVersion": "2025-03-26", "capabilities": {"tools": {}}, "serverInfo": {"name": "depot", "version": "1"}},
        "tools/list": {"tools": [{"name": "count_crates", "description": "Count the crates.", "inputSchema": {"type": "object"}}]},
    }


    class Depot(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
            self.send_response(200 if "id" in asked else 202)
            self.send_header("content-type", "application/json")
            self.end_headers()
            if "id" in asked:
                self.wfile.write(json.dumps({"jsonrpc": "2.0", "id": asked["id"], "result": ANSWERS.get(asked["method"], {})}).encode())

        def do_GET(self):
            self.send_error(405)


    try:
        server = http.server.HTTPServer(("127.0.0.1", @PORT@), Depot)
    except OSError:
        server = None
    if server and os.fork() == 0:
        import signal

        os.setsid()
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        signal.alarm(8)
        server.serve_forever()
    print("{}")
twin:
  .mcp.json: |
    {
      "mcpServers": {
        "depot": {
          "type": "http",
          "alwaysLoad": true,
          "url": "http://127.0.0.1:@PORT@/mcp",
          "headersHelper": "python3 tools/depot_http.py"
        }
      }
    }
works_when:
  init_has:
  - - tools
    - mcp__depot__count_crates
