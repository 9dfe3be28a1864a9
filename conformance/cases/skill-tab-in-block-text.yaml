verdict: works
summary: A tab after the indentation of a block of text is part of the text, even on its first line.
at: .claude/skills/release/SKILL.md
files:
  .claude/skills/release/SKILL.md: "---\ndescription: |\n  \tCut a release.\n  Use on Fridays.\n---\n\nTag the commit.\n"
works_when:
  sent:
  - Cut a release. Use on Fridays.
