verdict: broken
caught_by: {skill-shell-fails: warning}
summary: Free-text arguments are pasted into an inline shell line, so an apostrophe breaks the command.
at: .claude/commands/shots.md
files:
  .claude/commands/shots.md: |
    ---
    description: Look at the latest screenshots and answer a question about them.
    argument-hint: "[count] [question]"
    allowed-tools: Bash(./bin/shots *)
    ---

    Screenshots: !`./bin/shots $ARGUMENTS`

    The user says: $ARGUMENTS
  bin/shots:
    text: |
      #!/bin/sh
      echo "newest screenshot: shots/0042.png"
    executable: true
twin:
  .claude/commands/shots.md: |
    ---
    description: Look at the latest screenshots and answer a question about them.
    argument-hint: "[count] [question]"
    allowed-tools: Bash(./bin/shots *)
    ---

    Screenshots: !`./bin/shots 1`

    The user says: $ARGUMENTS
run:
  prompt: /shots 1 what's this bar for
works_when:
  sent:
  - shots/0042.png
