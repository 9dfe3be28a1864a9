verdict: works
summary: In examples/lean, the core and the skills' descriptions load at start, and the rule and the skills' bodies wait.
at: CLAUDE.md
files:
  CLAUDE.md: {copy: examples/lean/CLAUDE.md}
  .claude/rules/tests.md: {copy: examples/lean/.claude/rules/tests.md}
  .claude/skills/reviewer/SKILL.md: {copy: examples/lean/.claude/skills/reviewer/SKILL.md}
  .claude/skills/hand-off/SKILL.md: {copy: examples/lean/.claude/skills/hand-off/SKILL.md}
  tests/test_prices.py: {copy: examples/lean/tests/test_prices.py}
  shop/prices.py: {copy: examples/lean/shop/prices.py}
works_when:
  sent: [to the `finder` agent, "reviewer: Reviews a change", "hand-off: Writes down"]
  not_sent: [one behaviour each, gravest first, HANDOFF.md]
