verdict: broken
caught_by: {agent-tool-pattern-ignored: error}
summary: A pattern in disallowedTools removes the whole tool.
at: .claude/agents/reviewer.md
files:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    disallowedTools: Bash(rm *)
    ---

    You list the faults of a change.
twin:
  .claude/agents/reviewer.md: |
    ---
    name: reviewer
    description: Reviews a change.
    ---

    You list the faults of a change.
  .claude/settings.json: |
    {"permissions": {"deny": ["Bash(rm *)"]}}
run:
  args:
  - --agent
  - reviewer
works_when:
  init_has:
  - - tools
    - Bash
