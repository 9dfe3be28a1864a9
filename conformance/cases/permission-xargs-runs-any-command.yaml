verdict: broken
caught_by: {permission-too-broad: warning}
only_in: [print]
summary: A rule for `xargs` also approves whatever command follows it.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"permissions": {"allow": ["Bash(xargs *)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"allow": ["Bash(xargs grep *)"]}}
run:
  flagged: true
  steps:
  - tool: Bash
    input:
      command: |-
        echo ran.txt | xargs touch
works_when: {missing: [ran.txt]}
