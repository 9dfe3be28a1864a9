verdict: broken
caught_by: {skill-tool-rule-never-matches: error}
summary: A rule holds one command, so a list inside it refuses neither.
at: .claude/skills/tidy/SKILL.md
files:
  .claude/skills/tidy/SKILL.md: |
    ---
    description: Tidy the notes.
    disallowed-tools: Bash(rm:*, touch:*)
    ---

    Tidy the notes.
twin:
  .claude/skills/tidy/SKILL.md: |
    ---
    description: Tidy the notes.
    disallowed-tools: Bash(rm:*), Bash(touch:*)
    ---

    Tidy the notes.
run:
  prompt: /tidy
  args: [--allowedTools, Bash]
  steps:
  - tool: Bash
    input: {command: touch notes.md}
works_when:
  missing: [notes.md]
