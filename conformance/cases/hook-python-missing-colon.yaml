verdict: broken
caught_by: {hook-python-syntax: error}
summary: A Python script with a syntax error runs no line.
at: .claude/hooks/a.py
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/a.py"}]
          }
        ]
      }
    }
  .claude/hooks/a.py: |
    if True
        open("ran", "w")
twin:
  .claude/hooks/a.py: |
    if True:
        open("ran", "w")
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
