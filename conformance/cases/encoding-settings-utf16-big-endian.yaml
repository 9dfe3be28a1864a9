verdict: broken
caught_by: {json-invalid: error}
summary: Settings are read from little-endian UTF-16 only.
at: .claude/settings.json
files:
  .claude/settings.json: {text: "\uFEFF{\"hooks\": {\"SessionStart\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"\
      echo Staging is frozen\"}]}]}}", encoding: utf-16-be}
twin: {.claude/settings.json: '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo Staging is frozen"}]}]}}'}
works_when:
  sent: [Staging is frozen]
