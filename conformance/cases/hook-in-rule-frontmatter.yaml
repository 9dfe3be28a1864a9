verdict: broken
caught_by:
  hook-not-registered: error
summary: Hooks in a rule's frontmatter are not read.
at: .claude/rules/a.md
files:
  .claude/rules/a.md: |
    ---
    hooks:
      Stop:
        - hooks:
            - type: command
              command: touch "$CLAUDE_PROJECT_DIR/ran.log"
    ---
    Work.
run:
  args:
  - --allowedTools
  - Bash,Write,Edit
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/a.py'
      content: |
        x
  - tool: Bash
    input:
      command: echo hi
works_when:
  exists:
  - ran.log
twin:
  .claude/rules/a.md: |
    Work.
  .claude/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "touch \"$CLAUDE_PROJECT_DIR/ran.log\""
              }
            ]
          }
        ]
      }
    }
