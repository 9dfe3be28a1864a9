verdict: broken
caught_by: {hook-path-unexpanded: error}
summary: A skill's hooks get no CLAUDE_SKILL_DIR. Its folder is in CLAUDE_PLUGIN_ROOT, even outside a plugin.
at: .claude/skills/tidy/SKILL.md
files:
  .claude/skills/tidy/SKILL.md: |
    ---
    description: Tidy up.
    hooks:
      Stop:
        - hooks:
            - type: command
              command: ${CLAUDE_SKILL_DIR}/done.sh
    ---

    Tidy.
  .claude/skills/tidy/done.sh:
    text: |
      #!/bin/sh
      touch ran
    executable: true
twin:
  .claude/skills/tidy/SKILL.md: |
    ---
    description: Tidy up.
    hooks:
      Stop:
        - hooks:
            - type: command
              command: ${CLAUDE_PLUGIN_ROOT}/done.sh
    ---

    Tidy.
run:
  prompt: /tidy
works_when:
  exists:
  - ran
