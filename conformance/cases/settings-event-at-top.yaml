verdict: broken
caught_by: {settings-key-misplaced: error}
summary: An event outside hooks never fires.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"Stop": [{"hooks": [{"type": "command", "command": "touch ran"}]}]}
twin:
  .claude/settings.json: |
    {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch ran"}]}]}}
works_when:
  exists:
  - ran
