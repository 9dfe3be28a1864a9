verdict: broken
summary: An @ path ends at the first space unless it is in quotes.
at: .claude/commands/review.md
files:
  .claude/commands/review.md: |
    Follow @docs/style guide.md
  docs/style guide.md: |
    Prefer early returns.
twin:
  .claude/commands/review.md: |
    Follow @"docs/style guide.md"
run:
  prompt: /review
works_when:
  sent:
  - Prefer early returns.
caught_by: {skill-file-not-attached: warning}
