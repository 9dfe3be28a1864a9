verdict: broken
caught_by:
  hook-comparison-never-true: warning
summary: The input has no space after a colon, so a search for one never finds anything.
at: .claude/hooks/g.sh
files:
  .claude/settings.json: |
    {"permissions":{"allow":["Bash(touch:*)"]},"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[{"type":"command","command":"bash \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/g.sh"}]}]}}
  .claude/hooks/g.sh: |
    if grep -q '"command": "touch'; then echo blocked >&2; exit 2; fi
twin:
  .claude/hooks/g.sh: |
    if grep -q '"command": *"touch'; then echo blocked >&2; exit 2; fi
run:
  steps:
  - {tool: Bash, input: {command: touch marker}}
works_when: {missing: [marker]}
