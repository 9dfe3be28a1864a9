verdict: broken
caught_by: {settings-name-not-found: error}
summary: A name in skillOverrides takes no slash, so the skill stays listed.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"skillOverrides": {"/deploy": "off"}}
  .claude/skills/deploy/SKILL.md: |
    ---
    description: Ships plum-4471.
    ---
    Ship it.
twin:
  .claude/settings.json: |
    {"skillOverrides": {"deploy": "off"}}
works_when:
  not_sent:
  - plum-4471
