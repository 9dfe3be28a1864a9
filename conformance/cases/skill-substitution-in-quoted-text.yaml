verdict: works
summary: A read-only substitution beside other text in double quotes needs no rule.
at: .claude/skills/today/SKILL.md
files:
  .claude/skills/today/SKILL.md: |
    ---
    description: Say the date.
    ---

    !`echo "Year $(echo 2040)"`
run:
  prompt: /today
works_when:
  sent:
  - Year 2040
