verdict: broken
caught_by: {context-over-budget: error}
summary: The project allows 500 tokens at start, and a rule without `paths` sends three times that with every request.
at: .cclint.toml
files:
  .cclint.toml: |
    budget = 500
  migrations/0001_orders.sql: |
    CREATE TABLE orders (id integer);
  .claude/rules/migrations.md:
    repeat: |
      - Step @N@: check that the migration can be rolled back.
    times: 80
twin:
  .claude/rules/migrations.md:
    text: |
      ---
      paths: migrations/**
      ---
    repeat: |
      - Step @N@: check that the migration can be rolled back.
    times: 80
works_when:
  not_sent: ["Step 80:"]
