verdict: broken
caught_by: {settings-key-misplaced: error}
summary: A closing brace that comes too late leaves the deny rule inside hooks.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch ran"}]}], "permissions": {"deny": ["Read(./.env)"]}}}
  .env: |
    plum-4471
twin:
  .claude/settings.json: |
    {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch ran"}]}]}, "permissions": {"deny": ["Read(./.env)"]}}
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/.env'
works_when:
  not_sent:
  - plum-4471
