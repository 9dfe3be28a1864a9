verdict: broken
caught_by: {skill-not-found: warning}
summary: Skills live in .agents/skills and only some are linked into .claude/skills; the rest are invisible.
at: .agents/skills/test-first/SKILL.md
files:
  .agents/skills/tides/SKILL.md: |
    ---
    name: tides
    description: Reads a tide table. Use when asked about berthing times.
    ---

    Find the next high water and give it in local time.
  .agents/skills/test-first/SKILL.md: |
    ---
    name: test-first
    description: Writes the failing test before the code. Use for new behaviour.
    ---

    Write one failing test, then the least code that passes it.
  .claude/skills/tides:
    link: ../../.agents/skills/tides
twin:
  .claude/skills/test-first:
    link: ../../.agents/skills/test-first
works_when:
  init_has:
  - - skills
    - test-first
