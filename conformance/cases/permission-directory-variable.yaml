verdict: broken
caught_by: {permission-directory-ignored: warning}
only_in: [print]
summary: $HOME is not expanded in additionalDirectories, so the folder stays closed.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"additionalDirectories": ["$HOME/notes"]}}
  ~/notes/plan.txt: |
    Name every branch after a river.
twin:
  .claude/settings.json: |
    {"permissions": {"additionalDirectories": ["~/notes"]}}
run:
  steps:
  - tool: Read
    input:
      file_path: '@HOME@/notes/plan.txt'
works_when:
  sent:
  - Name every branch after a river.
