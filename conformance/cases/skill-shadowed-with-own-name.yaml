verdict: works
summary: A skill that loses its folder's name to a command still answers to its own name.
at: kit/skills/deploy/SKILL.md
files:
  kit/.claude-plugin/plugin.json: |
    {"name": "kit"}
  kit/skills/deploy/SKILL.md: |
    ---
    name: ship
    description: Deploy the site.
    ---

    Tag the release.
  kit/commands/deploy.md: |
    ---
    description: Start a deploy.
    ---

    Push it.
run:
  prompt: /kit:ship
  args: [--plugin-dir, kit]
works_when:
  sent:
  - Tag the release.
