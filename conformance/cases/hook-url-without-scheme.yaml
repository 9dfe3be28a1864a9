verdict: broken
caught_by: {hook-url-unusable: error}
summary: localhost:8081 passes for a URL whose scheme is localhost, and no request is sent.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "env": {"TEAM": "payments"},
      "hooks": {
        "SessionStart": [{"hooks": [{"type": "command", "command": "python3 audit.py >/dev/null 2>&1"}]}],
        "PreToolUse": [{"hooks": [{"type": "http", "url": "localhost:@PORT@/audit"}]}]
      }
    }
  audit.py: |
    import http.server
    import os

    class Audit(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            open(self.headers.get("X-Team") or "anonymous", "w").close()
            self.send_response(204)
            self.end_headers()

    server = http.server.HTTPServer(("127.0.0.1", @PORT@), Audit)
    server.timeout = 30
    if not os.fork():
        os.setsid()
        server.handle_request()
twin:
  .claude/settings.json: |
    {
      "env": {"TEAM": "payments"},
      "hooks": {
        "SessionStart": [{"hooks": [{"type": "command", "command": "python3 audit.py >/dev/null 2>&1"}]}],
        "PreToolUse": [{"hooks": [{"type": "http", "url": "http://localhost:@PORT@/audit"}]}]
      }
    }
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: echo hi
works_when:
  exists:
  - anonymous
