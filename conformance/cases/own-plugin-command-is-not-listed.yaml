verdict: works
summary: The user can type cclint's command, and the model's listing of skills does not carry it.
at: plugins/cclint/commands/fix.md
files:
  .claude-plugin/marketplace.json: {copy: .claude-plugin/marketplace.json}
  plugins/cclint/.claude-plugin/plugin.json: {copy: plugins/cclint/.claude-plugin/plugin.json}
  plugins/cclint/commands/fix.md: {copy: plugins/cclint/commands/fix.md}
  plugins/cclint/commands/other.md: |
    ---
    description: Shows that the plugin's other commands are listed.
    ---
    Say hello.
run:
  args: [--plugin-dir, plugins/cclint]
works_when:
  init_has: [[slash_commands, "cclint:fix"]]
  sent: ["cclint:other"]
  not_sent: ["cclint:fix", Work through]
