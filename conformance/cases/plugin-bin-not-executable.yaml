verdict: broken
caught_by: {plugin-bin-not-executable: error}
summary: A program in a plugin's bin folder is on the PATH, but cannot be run without the execute bit.
at: plug/bin/next-ticket
files:
  plug/.claude-plugin/plugin.json: |
    {
      "name": "plug"
    }
  plug/bin/next-ticket: |
    #!/bin/sh
    echo "ticket $((40 + 2))"
twin:
  plug/bin/next-ticket:
    text: |
      #!/bin/sh
      echo "ticket $((40 + 2))"
    executable: true
run:
  args:
  - --plugin-dir
  - plug
  - --allowedTools
  - Bash
  steps:
  - tool: Bash
    input:
      command: next-ticket
works_when:
  sent:
  - ticket 42
