verdict: broken
caught_by: {skill-text-taken-for-argument: warning}
summary: "The description offers an argument, and that argument replaces the $0 of awk."
at: .claude/skills/rel/SKILL.md
files:
  .claude/skills/rel/SKILL.md: "---\nname: rel\ndescription: Release. Use /rel minor.\n---\n```bash\nawk 'index($0, prev) == 1 { on = 1 }' CHANGELOG.md\n```\n"
twin:
  .claude/skills/rel/SKILL.md: "---\nname: rel\ndescription: Release. Use /rel minor.\n---\n```bash\nawk '{print}' CHANGELOG.md\n```\n"
run: {prompt: /rel minor}
works_when: {not_sent: ["index(minor"]}
