verdict: broken
caught_by: {plugin-part-misplaced: warning}
summary: A root SKILL.md does not load beside a skills folder.
at: qa/SKILL.md
files:
  qa/.claude-plugin/plugin.json: |
    {"name": "qa"}
  qa/SKILL.md: |
    ---
    description: Lints the code.
    ---
    Run the linter.
  qa/skills/fmt/SKILL.md: |
    ---
    description: Formats the code.
    ---
    Run the linter.
twin:
  qa/SKILL.md: null
  qa/skills/lint/SKILL.md: |
    ---
    description: Lints the code.
    ---
    Run the linter.
run:
  args: [--plugin-dir, qa]
works_when:
  sent: [Lints the code]
