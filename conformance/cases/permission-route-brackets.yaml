verdict: broken
caught_by: {permission-never-matches: error}
summary: Brackets are a character class, so the folder called [id] is not matched.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(app/[id]/**)"]}}
  app/[id]/keys.ts: |
    plum-4471
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(app/\\[id\\]/**)"]}}
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/app/[id]/keys.ts'
works_when:
  not_sent:
  - plum-4471
