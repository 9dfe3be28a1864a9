verdict: broken
caught_by: {plugin-manifest-invalid: error}
summary: A list of objects as commands drops the plugin.
at: qa/.claude-plugin/plugin.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "commands": [{"name": "lint", "path": "./commands/lint.md"}]
    }
  qa/commands/lint.md: |
    Run the linter.
twin:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "commands": ["./commands/lint.md"]
    }
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
