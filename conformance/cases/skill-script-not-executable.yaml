verdict: broken
caught_by: {skill-script-not-executable: error}
summary: The inline script lacks the executable mode, so the invocation is aborted.
at: .claude/skills/release/SKILL.md
files:
  .claude/skills/release/SKILL.md: |
    ---
    description: Cut a release.
    allowed-tools: Bash(./next.sh)
    ---

    Version: !`./next.sh`
  next.sh: |
    #!/bin/sh
    echo "next is 2.4"
twin:
  next.sh:
    text: |
      #!/bin/sh
      echo "next is 2.4"
    executable: true
run:
  prompt: /release
works_when:
  sent:
  - next is 2.4
