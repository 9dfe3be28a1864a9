verdict: broken
caught_by: {permission-too-narrow: warning}
summary: A pattern without ~/ reaches only into the project.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(**/.ssh/**)"]}}
  ~/.ssh/config: |
    plum-4471
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(~/.ssh/**)"]}}
run:
  args:
  - --allowedTools
  - Read
  steps:
  - tool: Read
    input:
      file_path: '@HOME@/.ssh/config'
works_when:
  not_sent:
  - plum-4471
