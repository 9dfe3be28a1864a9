verdict: broken
caught_by: {hook-path-unexpanded: error}
summary: apiKeyHelper gets no CLAUDE_PROJECT_DIR.
at: .claude/settings.json
files:
  .claude/settings.json: |
    {
      "apiKeyHelper": "\"$CLAUDE_PROJECT_DIR\"/key.sh"
    }
  key.sh:
    text: |
      #!/bin/sh
      touch ran
      echo dummy
    executable: true
twin:
  .claude/settings.json: |
    {
      "apiKeyHelper": "./key.sh"
    }
works_when:
  exists:
  - ran
