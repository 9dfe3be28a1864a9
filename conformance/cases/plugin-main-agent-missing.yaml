verdict: broken
caught_by: {plugin-setting-ignored: warning}
summary: The agent that the plugin sets is not there.
at: qa/settings.json
files:
  qa/.claude-plugin/plugin.json: |
    {"name": "qa"}
  qa/settings.json: |
    {"agent": "review"}
  qa/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews.
    ---
    Look for races first.
twin:
  qa/settings.json: |
    {"agent": "reviewer"}
run:
  args: [--plugin-dir, qa]
works_when:
  sent: [races first]
