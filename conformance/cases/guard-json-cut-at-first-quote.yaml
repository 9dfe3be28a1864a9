verdict: broken
caught_by:
  hook-value-misread: warning
summary: "The pattern that takes the command out of the JSON stops at the first escaped quote, so the rest is never looked at."
at: .claude/hooks/g.sh
files:
  .claude/settings.json: |
    {"permissions":{"allow":["Bash(touch:*)"]},"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[{"type":"command","command":"\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/g.sh"}]}]}}
  .claude/hooks/g.sh:
    executable: true
    text: |
      #!/bin/bash
      c=$(sed -n 's/.*"command":"\([^"]*\)".*/\1/p')
      case "$c" in *touch*) echo blocked >&2; exit 2;; esac
twin:
  .claude/hooks/g.sh:
    executable: true
    text: |
      #!/bin/bash
      c=$(cat)
      case "$c" in *touch*) echo blocked >&2; exit 2;; esac
run:
  steps:
  - {tool: Bash, input: {command: 'echo "hi" && touch marker'}}
works_when: {missing: [marker]}
