verdict: broken
caught_by:
  skill-shell-not-run: warning
summary: $(…) in the body is plain text.
at: .claude/commands/ship.md
files:
  .claude/commands/ship.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    State: $(cat n.txt)
  n.txt: Name every branch after a river.
twin:
  .claude/commands/ship.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    State: !`cat n.txt`
run:
  prompt: /ship
  steps: []
works_when:
  sent:
  - Name every branch after a river.
