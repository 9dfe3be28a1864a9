verdict: broken
caught_by: {skill-tool-rule-never-matches: warning}
only_in: [print]
summary: A rule holds one command, so a list inside it approves neither.
at: .claude/skills/release/SKILL.md
files:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    allowed-tools: Bash(git tag:*, touch:*)
    ---

    Tag the commit.
twin:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    allowed-tools: Bash(git tag:*), Bash(touch:*)
    ---

    Tag the commit.
run:
  prompt: /release
  steps:
  - tool: Bash
    input:
      command: touch NOTES.md
works_when:
  exists:
  - NOTES.md
