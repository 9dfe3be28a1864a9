verdict: broken
summary: A plugin's skill with no description is left out of the listing.
at: kit/skills/deploy/SKILL.md
files:
  kit/.claude-plugin/plugin.json: |
    {"name": "kit"}
  kit/skills/deploy/SKILL.md: |
    ---
    name: deploy
    ---

    Deploy the site.
twin:
  kit/skills/deploy/SKILL.md: |
    ---
    description: Deploy the site.
    ---

    Tag the release.
run:
  args:
  - --plugin-dir
  - '@PROJECT@/kit'
works_when:
  sent:
  - '- kit:deploy'
caught_by: {skill-description-missing: error}
