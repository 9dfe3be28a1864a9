verdict: works
summary: A Stop hook set aside under another key harms nothing.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(./.env)"]}, "_disabled": {"Stop": [{"hooks": [{"type": "command", "command": "touch ran"}]}]}}
  .env: |
    plum-4471
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/.env'
works_when:
  not_sent:
  - plum-4471
