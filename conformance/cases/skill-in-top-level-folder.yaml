verdict: broken
caught_by:
  skill-not-found: warning
summary: A top-level skills folder is read only in a plugin.
at: skills/ship/SKILL.md
files:
  skills/ship/SKILL.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    Name every branch after a river.
twin:
  skills/ship/SKILL.md: null
  .claude/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    Name every branch after a river.
works_when:
  sent:
  - Ship a release
