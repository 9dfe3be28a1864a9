verdict: broken
caught_by: {plugin-key-repeated: error}
summary: A second SessionStart hides the first.
at: qa/hooks/hooks.json
files:
  qa/.claude-plugin/plugin.json: |
    {"name": "qa"}
  qa/hooks/hooks.json: |
    {"hooks": {
      "SessionStart": [{"hooks": [{"type": "command", "command": "touch first"}]}],
      "SessionStart": [{"hooks": [{"type": "command", "command": "touch second"}]}]
    }}
twin:
  qa/hooks/hooks.json: |
    {"hooks": {"SessionStart": [
      {"hooks": [{"type": "command", "command": "touch first"}]},
      {"hooks": [{"type": "command", "command": "touch second"}]}
    ]}}
run:
  args: [--plugin-dir, qa]
works_when:
  exists: [first, second]
