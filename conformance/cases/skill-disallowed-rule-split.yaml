verdict: broken
caught_by: {skill-tool-rule-split: error}
summary: The space splits the rule in two, and the bare Bash half refuses every command instead of rm alone.
at: .claude/skills/tidy/SKILL.md
files:
  .claude/skills/tidy/SKILL.md: |
    ---
    description: Tidy the notes.
    disallowed-tools: Bash (rm *)
    ---

    Tidy the notes.
twin:
  .claude/skills/tidy/SKILL.md: |
    ---
    description: Tidy the notes.
    disallowed-tools: Bash(rm *)
    ---

    Tidy the notes.
run:
  prompt: /tidy
  args: [--allowedTools, Bash]
  steps:
  - tool: Bash
    input: {command: touch notes.md}
works_when:
  exists: [notes.md]
