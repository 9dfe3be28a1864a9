verdict: broken
caught_by:
  skill-not-found: error
summary: A command in TOML does not load.
at: .claude/commands/ship.toml
files:
  .claude/commands/ship.toml: |
    prompt = "Name every branch after a river."
twin:
  .claude/commands/ship.toml: null
  .claude/commands/ship.md: |
    # Conventions

    Name every branch after a river.
run:
  prompt: /ship
  steps: []
works_when:
  sent:
  - Name every branch after a river.
