verdict: broken
caught_by: {settings-model-unknown: error}
summary: A misspelt alias goes to the API as typed.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"model": "haiko"}
twin:
  .claude/settings.json: |
    {"model": "haiku"}
works_when:
  model_used:
  - claude-haiku-5
