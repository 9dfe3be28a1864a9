verdict: broken
caught_by: {permission-overridden: error}
summary: Nothing can be let out of a denied folder.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(secrets/**)", "Read(!secrets/README.md)"]}}
  secrets/README.md: |
    plum-4471
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(secrets/*)", "Read(!secrets/README.md)"]}}
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/secrets/README.md'
works_when:
  sent:
  - plum-4471
