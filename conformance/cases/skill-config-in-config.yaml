verdict: broken
caught_by:
  skill-not-found: error
summary: Skills in .claude/.claude do not load.
at: .claude/.claude/skills/ship/SKILL.md
files:
  .claude/.claude/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    Name every branch after a river.
twin:
  .claude/.claude/skills/ship/SKILL.md: null
  .claude/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    Name every branch after a river.
works_when:
  sent:
  - Ship a release
