verdict: broken
caught_by: {plugin-path-missing: error}
summary: A wildcard in a path is not expanded.
at: qa/.claude-plugin/plugin.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "commands": ["./commands/*.md"]
    }
  qa/commands/lint.md: |
    Run the linter.
twin:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "commands": ["./commands"]
    }
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
