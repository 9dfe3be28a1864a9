verdict: broken
caught_by: {skill-argument-not-replaced: warning}
summary: The placeholder is not replaced in braces.
at: .claude/commands/release.md
files:
  .claude/commands/release.md: |
    ---
    description: Cut a release.
    ---

    Tag the commit as ${ARGUMENTS}.
twin:
  .claude/commands/release.md: |
    ---
    description: Cut a release.
    ---

    Tag the commit as $ARGUMENTS.
run:
  prompt: /release 2.4
works_when:
  sent:
  - commit as 2.4
