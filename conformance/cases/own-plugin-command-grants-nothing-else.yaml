verdict: works
summary: cclint's command approves `cclint brief`, and no other use of cclint.
at: plugins/cclint/commands/fix.md
files:
  .claude-plugin/marketplace.json: {copy: .claude-plugin/marketplace.json}
  plugins/cclint/.claude-plugin/plugin.json: {copy: plugins/cclint/.claude-plugin/plugin.json}
  plugins/cclint/commands/fix.md: {copy: plugins/cclint/commands/fix.md}
run:
  prompt: /cclint:fix
  args: [--plugin-dir, plugins/cclint]
  env: {PATH: "@BIN@:/usr/bin:/bin"}
  steps:
  - tool: Bash
    input: {command: cclint --output findings.txt}
works_when:
  sent: [cclint has no findings, requires approval]
  missing: [findings.txt]
