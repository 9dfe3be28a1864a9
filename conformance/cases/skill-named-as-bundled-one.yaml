verdict: works
summary: A project skill replaces the bundled skill of its name in the listing.
at: .claude/skills/code-review/SKILL.md
files:
  .claude/skills/code-review/SKILL.md: |
    ---
    description: Review for our house style.
    ---

    Check the names.
works_when:
  sent:
  - '- code-review: Review for our house style.'
