verdict: broken
caught_by: {description-too-long: error}
summary: The description passes 1,536 characters and the listing cuts it, losing the sentence that says when to
  use the skill.
at: .claude/skills/warehouse/SKILL.md
files:
  .claude/skills/warehouse/SKILL.md:
    text: "---\nname: warehouse\ndescription: Query the analytics warehouse. "
    repeat: 'Covers sales mart @N@ with its daily and monthly rollups. '
    times: 32
    then: |
      Use whenever someone asks about revenue or churn.
      ---

      Always filter on the partition date.
twin:
  .claude/skills/warehouse/SKILL.md:
    text: "---\nname: warehouse\ndescription: Query the analytics warehouse. "
    repeat: 'Covers sales mart @N@ with its daily and monthly rollups. '
    times: 3
    then: |
      Use whenever someone asks about revenue or churn.
      ---

      Always filter on the partition date.
works_when:
  sent:
  - asks about revenue or churn
