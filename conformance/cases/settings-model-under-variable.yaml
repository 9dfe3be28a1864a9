verdict: broken
caught_by: {settings-overridden: warning}
summary: ANTHROPIC_MODEL beats the model key.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"model": "haiku", "env": {"ANTHROPIC_MODEL": "sonnet"}}
twin:
  .claude/settings.json: |
    {"model": "haiku"}
works_when:
  model_used:
  - claude-haiku-5
