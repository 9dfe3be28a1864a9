verdict: broken
caught_by: {reference-missing: warning}
summary: The settings pin Opus 4.1, and Claude Code asks for the latest Opus instead.
at: .claude/settings.json
files:
  .claude/settings.json: '{"model": "claude-opus-4-1"}'
twin:
  .claude/settings.json: '{"model": "claude-opus-4-1", "env": {"CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP": "1"}}'
works_when:
  model_used: [claude-opus-4-1]
