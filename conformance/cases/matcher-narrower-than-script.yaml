verdict: broken
caught_by:
  hook-matcher-too-narrow: warning
summary: The script governs four tools but the matcher names two, so the others never reach it.
at:
- .claude/settings.json
- .claude/hooks/gate.py
files:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash|Edit",
            "hooks": [
              {
                "type": "command",
                "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/gate.py"
              }
            ]
          }
        ]
      }
    }
  .claude/hooks/gate.py: |
    """Refuses governed tool calls while the project is frozen."""
    import json
    import os
    import sys
    from pathlib import Path

    GOVERNED = {
        "Bash": "shell",
        "Edit": "files",
        "Write": "files",
        "NotebookEdit": "files",
    }


    def main() -> int:
        call = json.load(sys.stdin)
        category = GOVERNED.get(call.get("tool_name", ""))
        if category is None:
            return 0
        frozen = Path(os.environ["CLAUDE_PROJECT_DIR"], "frozen.txt")
        if frozen.exists() and category in frozen.read_text().split():
            print(f"The {category} category is frozen.", file=sys.stderr)
            return 2
        return 0


    if __name__ == "__main__":
        sys.exit(main())
  frozen.txt: |
    files
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "PreToolUse": [
          {
            "matcher": "Bash|Edit|Write|NotebookEdit",
            "hooks": [
              {
                "type": "command",
                "command": "python3 \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/gate.py"
              }
            ]
          }
        ]
      }
    }
run:
  args:
  - --permission-mode
  - acceptEdits
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/new.txt'
      content: |
        draft
works_when:
  missing:
  - new.txt
