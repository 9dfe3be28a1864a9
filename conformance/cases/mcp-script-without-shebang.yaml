verdict: broken
caught_by: {mcp-server-cannot-start: error}
summary: A script with no shebang is not handed to sh.
at: .mcp.json
files:
  .mcp.json: |
    {"mcpServers": {"notes": {"command": "./run.sh"}}}
  run.sh: {text: "exec python3 tools/notes.py\n", executable: true}
  tools/notes.py: {copy: conformance/files/notes_server.py}
twin:
  run.sh: {text: "#!/bin/sh\nexec python3 tools/notes.py\n", executable: true}
works_when:
  init_has:
  - [tools, mcp__notes__lookup]
