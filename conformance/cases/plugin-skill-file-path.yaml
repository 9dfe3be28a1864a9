verdict: broken
caught_by: {plugin-path-missing: error}
summary: A skills path must name the folder, not SKILL.md.
at: qa/.claude-plugin/plugin.json
files:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "skills": ["./guides/lint/SKILL.md"]
    }
  qa/guides/lint/SKILL.md: |
    ---
    description: Lints.
    ---

    Run the linter.
twin:
  qa/.claude-plugin/plugin.json: |
    {
      "name": "qa",
      "skills": ["./guides/lint"]
    }
run:
  args: [--plugin-dir, qa]
works_when:
  init_has:
  - [slash_commands, 'qa:lint']
