verdict: broken
summary: skillOverrides goes by the folder, so a key that gives the name field hides nothing.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"skillOverrides": {"ship": "off"}}
  .claude/skills/deploy/SKILL.md: |
    ---
    name: ship
    description: Deploy the site.
    ---

    Tag the release.
twin:
  .claude/settings.json: |
    {"skillOverrides": {"deploy": "off"}}
works_when:
  not_sent:
  - Deploy the site.
caught_by: {skill-override-ignored: error}
