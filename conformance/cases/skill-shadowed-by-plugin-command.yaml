verdict: broken
summary: In a plugin a command beats the skill of its name, the reverse of a project.
at: kit/skills/deploy/SKILL.md
files:
  kit/.claude-plugin/plugin.json: |
    {"name": "kit"}
  kit/skills/deploy/SKILL.md: |
    ---
    description: Deploy the site.
    ---

    Tag the release.
  kit/commands/deploy.md: |
    ---
    description: Start a deploy.
    ---

    Push it.
twin:
  kit/commands/deploy.md: null
run:
  args:
  - --plugin-dir
  - '@PROJECT@/kit'
works_when:
  sent:
  - Deploy the site.
caught_by: {skill-shadowed: error}
