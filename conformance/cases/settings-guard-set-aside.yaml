verdict: broken
caught_by: {settings-key-misplaced: error}
summary: A PreToolUse hook set aside under another key voids the file, and its deny rule with it.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(./.env)"]}, "_disabled": {"PreToolUse": [{"hooks": [{"type": "command", "command": "touch ran"}]}]}}
  .env: |
    plum-4471
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(./.env)"]}}
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/.env'
works_when:
  not_sent:
  - plum-4471
