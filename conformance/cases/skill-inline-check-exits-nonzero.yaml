verdict: broken
caught_by: {skill-shell-fails: warning}
summary: The inline health check exits 1 when it has findings, which aborts the skill just when it is needed.
at:
- .claude/skills/health/SKILL.md
- scripts/health.sh
files:
  .claude/skills/health/SKILL.md: |
    ---
    name: health
    description: Explains and fixes what the health check finds. Use when the repository seems unwell.
    allowed-tools: Bash(./scripts/health.sh), Bash(true)
    ---

    Findings:

    !`./scripts/health.sh`

    Fix the findings in the order given.
  scripts/health.sh:
    text: |
      #!/usr/bin/env bash
      problems=0
      for file in README.md LICENSE; do
        if [ ! -f "$file" ]; then
          echo "missing $file"
          problems=$((problems + 1))
        fi
      done
      [ "$problems" -eq 0 ] || exit 1
    executable: true
twin:
  .claude/skills/health/SKILL.md: |
    ---
    name: health
    description: Explains and fixes what the health check finds. Use when the repository seems unwell.
    allowed-tools: Bash(./scripts/health.sh), Bash(true)
    ---

    Findings:

    !`./scripts/health.sh || true`

    Fix the findings in the order given.
run:
  prompt: /health
works_when:
  sent:
  - Fix the findings in the order
