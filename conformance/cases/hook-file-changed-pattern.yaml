verdict: broken
caught_by: {hook-watches-nothing: warning}
summary: FileChanged watches the names in its matcher as written.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "hooks": {
        "FileChanged": [
          {
            "matcher": "^notes\\.txt$",
            "hooks": [{"type": "command", "command": "touch \"$CLAUDE_PROJECT_DIR\"/ran"}]
          }
        ]
      }
    }
  notes.txt: |
    one
twin:
  .claude/settings.json: |
    {
      "hooks": {
        "FileChanged": [
          {
            "matcher": "notes.txt",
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
      command: sleep 1; echo two > notes.txt; sleep 3
works_when:
  exists:
  - ran
