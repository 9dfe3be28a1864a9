verdict: broken
caught_by: {permission-deny-undone: warning}
summary: The deny rule matches `-rf` and not `-fr`, which the wider allow rule approves.
at: .claude/settings.json
files:
  build/kept.txt: |
    Kept.
  .claude/settings.json: |
    {"permissions": {"allow": ["Bash(rm:*)"], "deny": ["Bash(rm -rf:*)"]}}
twin:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(rm -rf:*)"]}}
run:
  flagged: true
  steps:
  - tool: Bash
    input:
      command: |-
        rm -fr build
works_when: {exists: [build/kept.txt]}
