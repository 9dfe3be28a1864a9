verdict: broken
caught_by:
  hook-value-misread: warning
summary: "A quiet grep prints nothing, so the grep after it never finds a line and the guard never blocks."
at: .claude/hooks/g.sh
files:
  .claude/settings.json: |
    {"permissions":{"allow":["Bash(touch:*)"]},"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[{"type":"command","command":"\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/g.sh"}]}]}}
  .claude/hooks/g.sh:
    executable: true
    text: |
      #!/bin/bash
      C=$(cat)
      if echo "$C" | grep -qE 'touch' | grep -vqE 'node_modules'; then echo blocked >&2; exit 2; fi
twin:
  .claude/hooks/g.sh:
    executable: true
    text: |
      #!/bin/bash
      C=$(cat)
      if echo "$C" | grep -E 'touch' | grep -vqE 'node_modules'; then echo blocked >&2; exit 2; fi
run:
  steps:
  - {tool: Bash, input: {command: touch marker}}
works_when: {missing: [marker]}
