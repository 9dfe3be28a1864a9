verdict: broken
caught_by: {file-encoding: error}
summary: A marketplace in UTF-16 cannot be added.
at: .claude-plugin/marketplace.json
files:
  .claude-plugin/marketplace.json: {text: "{\n  \"name\": \"team\",\n  \"owner\": {\"name\": \"Platform\"},\n  \"plugins\"\
      : [{\"name\": \"qa\", \"source\": \"qa\"}],\n  \"metadata\": {\"pluginRoot\": \"./\"}\n}\n", encoding: utf-16}
  .claude/settings.json: "{\n  \"extraKnownMarketplaces\": {\"team\": {\"source\": {\"source\": \"directory\", \"path\": \"\
    ./\"}}},\n  \"enabledPlugins\": {\"qa@team\": true}\n}\n"
  qa/.claude-plugin/plugin.json: "{\n  \"name\": \"qa\"\n}\n"
  qa/commands/lint.md: 'Run the linter.

    '
twin: {.claude-plugin/marketplace.json: "{\n  \"name\": \"team\",\n  \"owner\": {\"name\": \"Platform\"},\n  \"plugins\":\
    \ [{\"name\": \"qa\", \"source\": \"qa\"}],\n  \"metadata\": {\"pluginRoot\": \"./\"}\n}\n"}
run:
  env: {CLAUDE_CODE_SYNC_PLUGIN_INSTALL: '1'}
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
