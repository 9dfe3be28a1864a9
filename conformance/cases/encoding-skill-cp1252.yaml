verdict: broken
caught_by: {file-encoding: warning}
summary: In a skill saved as Windows-1252, each letter outside ASCII is lost.
at: .claude/skills/menu/SKILL.md
files:
  .claude/skills/menu/SKILL.md: {text: "---\ndescription: Plans the caf\xE9 menu.\n---\nPlan it.\n", encoding: cp1252}
twin: {.claude/skills/menu/SKILL.md: "---\ndescription: Plans the caf\xE9 menu.\n---\nPlan it.\n"}
works_when:
  sent: ["Plans the caf\xE9 menu"]
