verdict: works
summary: The model gets the skill, and a person who types the name gets the command.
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
    disable-model-invocation: true
    ---

    Push it.
run:
  args:
  - --plugin-dir
  - '@PROJECT@/kit'
  prompt: /kit:deploy
works_when:
  sent:
  - Deploy the site.
  - Push it.
