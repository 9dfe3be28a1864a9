verdict: broken
caught_by: {plugin-manifest-invalid: error}
summary: A manifest without a name drops the plugin.
at: qa/.claude-plugin/plugin.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "version": "1.0.0"
    }
  qa/commands/lint.md: |
    Run the linter.
twin:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "version": "1.0.0"
    }
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
