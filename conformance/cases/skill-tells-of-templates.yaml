verdict: works
summary: Another language's placeholders in prose are plain text.
at: .claude/skills/ship/SKILL.md
files:
  .claude/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    Name every branch after a river.

    Templates use {{name}} and {{ args }} in Jinja, ${input} in JS.
  .claude/skills/ship/references/g.md: |
    G
run:
  prompt: /ship a b
  steps: []
works_when:
  sent:
  - Name every branch after a river.
