verdict: broken
caught_by: {file-encoding: error}
summary: A plugin whose manifest is in UTF-16 is not loaded.
at: p/.claude-plugin/plugin.json
files:
  p/.claude-plugin/plugin.json: {text: '{"name": "p"}', encoding: utf-16}
  p/hooks/hooks.json: '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo Staging is frozen"}]}]}}'
twin: {p/.claude-plugin/plugin.json: '{"name": "p"}'}
run:
  args: [--plugin-dir, p]
works_when:
  sent: [Staging is frozen]
