verdict: works
summary: An alias may be in any letter case.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"model": "Haiku"}
works_when:
  model_used:
  - claude-haiku-5
