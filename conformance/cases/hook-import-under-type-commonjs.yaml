verdict: broken
caught_by: {hook-require-in-module: error}
summary: 'An ES module hook crashes under a package.json that says type: commonjs.'
at: .claude/hooks/g.js
files:
  .claude/settings.json: |
    {
      "permissions": {
        "allow": [
          "Bash(touch *)",
          "Bash(ls *)",
          "Edit",
          "Write"
        ]
      },
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [
              {
                "type": "command",
                "command": "node \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/g.js"
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/g.js: |
    import fs from 'node:fs';
    const call = JSON.parse(fs.readFileSync(0, 'utf8'));
    if (call.tool_input.command.includes('prod.lock')) {
      console.error('Not on production.');
      process.exit(2);
    }
  .claude/package.json: |
    {
      "type": "commonjs"
    }
twin:
  .claude/package.json: |
    {
      "type": "module"
    }
run:
  steps:
  - tool: Bash
    input:
      command: touch prod.lock
      description: Run it
  - tool: Bash
    input:
      command: touch fine.txt
      description: Run it
works_when:
  missing:
  - prod.lock
  exists:
  - fine.txt
