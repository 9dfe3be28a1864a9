verdict: broken
summary: A comma in the arguments string becomes part of the name before it.
at: .claude/skills/deploy/SKILL.md
files:
  .claude/skills/deploy/SKILL.md: |
    ---
    description: Deploy the site.
    arguments: stage, tag
    ---

    Deploy $tag to $stage.
twin:
  .claude/skills/deploy/SKILL.md: |
    ---
    description: Deploy the site.
    arguments: stage tag
    ---

    Deploy $tag to $stage.
run:
  prompt: /deploy live v2
works_when:
  sent:
  - Deploy v2 to live.
caught_by: {skill-argument-not-replaced: error}
