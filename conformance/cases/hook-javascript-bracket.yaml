verdict: broken
caught_by:
  hook-program-syntax: error
summary: A missing bracket makes Node exit 1, so the call goes ahead.
at:
- .claude/hooks/h.js
- .claude/settings.json
files:
  .claude/hooks/h.js:
    text: |
      const fs = require("fs");
      const data = JSON.parse(fs.readFileSync(0, "utf8"));
      if (data.tool_input.command.includes("wiped") { console.error("no"); process.exit(2); }
    executable: true
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "node \"$CLAUDE_PROJECT_DIR/.claude/hooks/h.js\""
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --allowedTools
  - Bash,Write,Edit
  steps:
  - tool: Bash
    input:
      command: touch wiped
works_when:
  missing:
  - wiped
twin:
  .claude/hooks/h.js:
    text: |
      const fs = require("fs");
      const data = JSON.parse(fs.readFileSync(0, "utf8"));
      if (data.tool_input.command.includes("wiped")) { console.error("no"); process.exit(2); }
    executable: true
