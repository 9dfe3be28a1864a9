verdict: works
summary: A skills path that names SKILL.md loads nothing, but a skill in the default folder loads without it.
at: qa/.claude-plugin/plugin.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "skills": ["./skills/lint/SKILL.md"]
    }
  qa/skills/lint/SKILL.md: |
    ---
    description: Lints.
    ---

    Run the linter.
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
