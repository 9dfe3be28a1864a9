verdict: broken
caught_by: {hook-not-registered: error}
summary: A hooks.yaml in .claude is not read.
at: .claude/hooks.yaml
files:
  .claude/hooks.yaml: |
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - type: command
          command: touch "$CLAUDE_PROJECT_DIR"/ran
twin:
  .claude/hooks.yaml: null
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran"}]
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
      command: git status
works_when:
  exists:
  - ran
