verdict: broken
caught_by: {file-encoding: error}
summary: A plugin's hooks.json is not read if it begins with a BOM.
at: p/hooks/hooks.json
files:
  p/.claude-plugin/plugin.json: '{"name": "p"}'
  p/hooks/hooks.json: {text: '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo Staging is frozen"}]}]}}',
    encoding: utf-8-sig}
twin: {p/hooks/hooks.json: '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo Staging is frozen"}]}]}}'}
run:
  args: [--plugin-dir, p]
works_when:
  sent: [Staging is frozen]
