verdict: works
summary: In examples/lean, the rule loads when a test is read, and a role when its skill is used.
at: .claude/rules/tests.md
files:
  CLAUDE.md: {copy: examples/lean/CLAUDE.md}
  .claude/rules/tests.md: {copy: examples/lean/.claude/rules/tests.md}
  .claude/skills/reviewer/SKILL.md: {copy: examples/lean/.claude/skills/reviewer/SKILL.md}
  .claude/skills/hand-off/SKILL.md: {copy: examples/lean/.claude/skills/hand-off/SKILL.md}
  tests/test_prices.py: {copy: examples/lean/tests/test_prices.py}
  shop/prices.py: {copy: examples/lean/shop/prices.py}
run:
  steps:
  - {tool: Read, input: {file_path: "@PROJECT@/tests/test_prices.py"}}
  - {tool: Skill, input: {skill: reviewer}}
works_when:
  sent: [one behaviour each, gravest first]
