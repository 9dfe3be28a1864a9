verdict: broken
caught_by:
  skill-path-from-wrong-folder: warning
summary: An @ path in a plugin's skill counts from the working directory.
at: plugins/kit/skills/ship/SKILL.md
files:
  plugins/kit/.claude-plugin/plugin.json: |
    {
      "name": "kit",
      "version": "1.0.0"
    }
  plugins/kit/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    @docs/r.md
  plugins/kit/docs/r.md: Name every branch after a river.
twin:
  plugins/kit/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Ship a release.
    ---

    @${CLAUDE_PLUGIN_ROOT}/docs/r.md
run:
  args:
  - --plugin-dir
  - plugins/kit
  prompt: /kit:ship
works_when:
  sent:
  - Name every branch after a river.
