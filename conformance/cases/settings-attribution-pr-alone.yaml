verdict: broken
caught_by: {settings-overridden: warning}
summary: attribution replaces includeCoAuthoredBy, so commits get the line again.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {"includeCoAuthoredBy": false, "attribution": {"pr": ""}}
twin:
  .claude/settings.json: |
    {"attribution": {"commit": "", "pr": ""}}
works_when:
  not_sent:
  - Co-Authored-By
