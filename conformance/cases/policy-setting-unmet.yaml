verdict: broken
caught_by: {policy-setting-unmet: error}
summary: The policy requires a deny rule that the settings lack, and Claude reads the file.
at: .cclint.toml
files:
  .cclint.toml: |
    [policy.settings]
    "permissions.deny" = ["Read(api/.env)"]
  api/.env: |
    plum-4471
  .claude/settings.json: |
    {}
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Read(api/.env)"]}}
run:
  steps:
  - {tool: Read, input: {file_path: '@PROJECT@/api/.env'}}
works_when:
  not_sent: [plum-4471]
