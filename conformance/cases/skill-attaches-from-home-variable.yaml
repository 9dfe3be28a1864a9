verdict: broken
caught_by:
  skill-file-not-attached: warning
summary: HOME is not replaced in an @ path, and ~ is.
at: .claude/skills/ship/SKILL.md
files:
  .claude/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    Rules: @${HOME}/r.md
  ~/r.md: Name every branch after a river.
twin:
  .claude/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    Rules: @~/r.md
run:
  prompt: /ship
  steps: []
works_when:
  sent:
  - Name every branch after a river.
