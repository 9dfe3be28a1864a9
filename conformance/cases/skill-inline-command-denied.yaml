verdict: broken
caught_by: {skill-shell-not-allowed: error}
summary: A deny rule matches the inline command, which ends the invocation in auto mode too.
at: .claude/skills/release/SKILL.md
files:
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(date *)"]}}
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    ---

    Year: !`date +%Y`

    Draft the notes for the next release.
twin:
  .claude/settings.json: null
run:
  prompt: /release
works_when:
  sent:
  - Draft the notes for the next release.
