verdict: broken
caught_by: {settings-key-unknown: warning}
summary: The variable is ANTHROPIC_MODEL, and CLAUDE_MODEL is not read.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"env": {"CLAUDE_MODEL": "haiku"}}
twin:
  .claude/settings.json: |
    {"env": {"ANTHROPIC_MODEL": "haiku"}}
works_when:
  model_used:
  - claude-haiku-5
