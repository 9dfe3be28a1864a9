verdict: broken
caught_by: {skill-tool-rule-never-matches: error}
summary: Tool names are case-sensitive, so the skill refuses nothing and the file is written.
at: .claude/skills/audit/SKILL.md
files:
  .claude/settings.json: |
    {"permissions": {"allow": ["Edit", "Write"]}}
  .claude/skills/audit/SKILL.md: |
    ---
    description: Audit the code.
    disallowed-tools: write
    ---

    Report faults.
twin:
  .claude/skills/audit/SKILL.md: |
    ---
    description: Audit the code.
    disallowed-tools: Write
    ---

    Report faults.
run:
  prompt: /audit
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/report.txt'
      content: x
works_when:
  sent:
  - Report faults.
  missing:
  - report.txt
