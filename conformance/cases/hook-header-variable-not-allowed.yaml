verdict: broken
caught_by: {hook-header-variable-empty: error}
summary: A variable in a header is empty unless allowedEnvVars lists it.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "env": {"TEAM": "payments"},
      "hooks": {
        "SessionStart": [{"hooks": [{"type": "command", "command": "python3 audit.py >/dev/null 2>&1"}]}],
        "PreToolUse": [
          {
            "hooks": [{"type": "http", "url": "http://127.0.0.1:@PORT@/audit", "headers": {"X-Team": "$TEAM"}}]
          }
        ]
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
        "PreToolUse": [
          {
            "hooks": [
              {
                "type": "http",
                "url": "http://127.0.0.1:@PORT@/audit",
                "headers": {"X-Team": "$TEAM"},
                "allowedEnvVars": ["TEAM"]
              }
            ]
          }
        ]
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
  - payments
