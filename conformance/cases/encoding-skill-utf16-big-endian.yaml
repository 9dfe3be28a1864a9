verdict: broken
caught_by: {file-encoding: error}
summary: A skill in big-endian UTF-16 has no frontmatter.
at: .claude/skills/menu/SKILL.md
files:
  .claude/skills/menu/SKILL.md: {text: "\uFEFF---\ndescription: Plans the caf\xE9 menu.\n---\nPlan it.\n", encoding: utf-16-be}
twin: {.claude/skills/menu/SKILL.md: "---\ndescription: Plans the caf\xE9 menu.\n---\nPlan it.\n"}
works_when:
  sent: ["Plans the caf\xE9 menu"]
