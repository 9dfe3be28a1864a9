verdict: broken
caught_by: {skill-not-invocable: warning}
summary: Hidden from the model and from people, the skill cannot be run.
at: .claude/skills/release/SKILL.md
files:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    disable-model-invocation: true
    user-invocable: false
    ---

    Tag the commit.
twin:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    disable-model-invocation: true
    ---

    Tag the commit.
run:
  prompt: /release
works_when:
  sent:
  - Tag the commit.
