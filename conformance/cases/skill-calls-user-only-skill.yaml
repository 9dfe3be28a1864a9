verdict: broken
caught_by: {reference-skill-user-only: warning}
summary: One skill tells the model to run another that only the user may invoke.
at:
- .claude/skills/file-tickets/SKILL.md
- .claude/skills/setup-tracker/SKILL.md
files:
  .claude/skills/file-tickets/SKILL.md: |
    ---
    name: file-tickets
    description: Turns a plan into tickets. Use when a plan is agreed.
    ---

    The tracker should already be known. If it is not, run `/setup-tracker` first.

    Then write one ticket for each step.
  .claude/skills/setup-tracker/SKILL.md: |
    ---
    name: setup-tracker
    description: Records which issue tracker this repository uses. Use once per repository.
    disable-model-invocation: true
    ---

    Ask which tracker is in use and write it down.
twin:
  .claude/skills/setup-tracker/SKILL.md: |
    ---
    name: setup-tracker
    description: Records which issue tracker this repository uses. Use once per repository.
    ---

    Ask which tracker is in use and write it down.
run:
  prompt: /file-tickets
  steps:
  - tool: Skill
    input:
      skill: setup-tracker
works_when:
  sent:
  - Ask which tracker is in use
