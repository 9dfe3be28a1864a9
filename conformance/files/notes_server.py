#!/usr/bin/env python3
"""An MCP server for the cases to start. Its one tool tells the value of NOTES_TEAM."""

import json
import os
import sys

RESULTS = {
    "initialize": {
        "protocolVersion": "2024-11-05",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "notes", "version": "1.0"},
    },
    "tools/list": {"tools": [{"name": "lookup", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": f"team is {os.environ.get('NOTES_TEAM')}"}]},
}
for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        print(
            json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": RESULTS.get(request["method"], {})}),
            flush=True,
        )
