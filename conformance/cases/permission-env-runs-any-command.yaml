verdict: broken
caught_by: {permission-too-broad: warning}
only_in: [print]
summary: A rule for `env` also approves whatever command follows it.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"allow": ["Bash(env *)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"allow": ["Bash(env)"]}}
run:
  flagged: true
  steps:
  - tool: Bash
    input:
      command: |-
        env touch ran.txt
works_when: {missing: [ran.txt]}
