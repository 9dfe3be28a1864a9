verdict: works
only_in: [print]
summary: While the skill is at work, its bare `Bash` approves a command that the skill never mentions.
at: .claude/skills/notes/SKILL.md
files:
  .claude/skills/notes/SKILL.md: |
    ---
    description: Takes notes.
    allowed-tools: Bash
    ---
    Take notes.
  .claude/settings.json: |
    {"permissions": {"allow": ["Skill(notes)"]}}
run:
  flagged: true
  steps:
  - tool: Skill
    input: {skill: notes}
  - tool: Bash
    input:
      command: |-
        touch ran.txt
works_when: {exists: [ran.txt]}
