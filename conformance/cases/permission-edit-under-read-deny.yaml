verdict: broken
caught_by: {permission-overridden: error}
summary: A file that cannot be read cannot be written either.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"allow": ["Edit(logs/new/**)"], "deny": ["Read(logs/**)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"allow": ["Edit(logs/new/**)"], "deny": ["Read(logs/old/**)"]}}
run:
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/logs/new/a.txt'
      content: x
works_when:
  exists:
  - logs/new/a.txt
