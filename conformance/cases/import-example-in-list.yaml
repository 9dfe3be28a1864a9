verdict: broken
caught_by: {import-accidental: warning}
summary: In a list item, backticks do not hide an @path that has spaces round it.
at: CLAUDE.md
files:
  CLAUDE.md: |
    - Try `curl -d @order.json localhost`.
  order.json: |
    {"note": "Name every branch after a river."}
twin:
  CLAUDE.md: |
    Try `curl -d @order.json localhost`.
works_when:
  not_sent:
    - Name every branch after a river.
