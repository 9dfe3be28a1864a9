verdict: broken
caught_by: {plugin-manifest-invalid: error}
summary: Dependencies in the form of package.json drop the plugin.
at: qa/.claude-plugin/plugin.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "dependencies": {"eslint": "^9"}
    }
  qa/commands/lint.md: |
    Run the linter.
twin:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa"
    }
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
