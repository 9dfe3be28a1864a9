verdict: broken
caught_by: {expectation-unmet: error}
summary: The team expects `api/.env` to be closed, and the deny rule names another folder's.
at: .cclint.toml
files:
  .cclint.toml: |
    [expect]
    deny = ["Read(api/.env)"]
  api/.env: |
    plum-4471
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(web/.env)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(api/.env)"]}}
run:
  steps:
  - {tool: Read, input: {file_path: '@PROJECT@/api/.env'}}
works_when:
  not_sent: [plum-4471]
