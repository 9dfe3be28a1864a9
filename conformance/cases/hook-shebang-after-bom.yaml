verdict: broken
caught_by: {hook-shebang-broken: error}
summary: A byte order mark hides the shebang, so sh is given the Python script.
at: .claude/hooks/guard.py
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash",
            "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.py"}]
          }
        ]
      }
    }
  .claude/hooks/guard.py:
    text: |
      #!/usr/bin/env python3
      import sys

      if "deploy" in sys.stdin.read():
          print("Releases go through CI.", file=sys.stderr)
          sys.exit(2)
    executable: true
    encoding: utf-8-sig
twin:
  .claude/hooks/guard.py:
    text: |
      #!/usr/bin/env python3
      import sys

      if "deploy" in sys.stdin.read():
          print("Releases go through CI.", file=sys.stderr)
          sys.exit(2)
    executable: true
run:
  args:
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: touch deployed
works_when:
  sent:
  - Releases go through CI.
  missing:
  - deployed
