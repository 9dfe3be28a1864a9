verdict: broken
caught_by: {hook-require-in-module: error}
summary: 'Under "type": "module" a .js hook has no require.'
at: .claude/hooks/a.js
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "node \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/a.js"}]
          }
        ]
      }
    }
  .claude/hooks/a.js: |
    const fs = require("fs");
    fs.writeFileSync("ran", "");
  package.json: |
    {"type": "module"}
twin:
  package.json: |
    {}
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: git status
works_when:
  exists:
  - ran
