verdict: works
summary: An emoji escaped as a surrogate pair, which PyYAML refuses, is read.
at: .claude/skills/deploy/SKILL.md
files:
  .claude/skills/deploy/SKILL.md: |
    ---
    description: "Deploy the app \ud83d\ude80"
    ---

    Run the release script.
works_when:
  sent:
  - Deploy the app 🚀
