verdict: broken
caught_by:
  hook-registered-too-late: warning
summary: An agent's own SubagentStart hook does not fire when it starts.
at: .claude/agents/a.md
files:
  .claude/agents/a.md: |
    ---
    name: a
    description: Does it.
    hooks:
      SubagentStart:
        - hooks:
            - type: command
              command: touch "$CLAUDE_PROJECT_DIR/ran.log"
    ---
    Work.
run:
  steps:
  - tool: Agent
    input:
      description: x
      prompt: go
      subagent_type: a
      run_in_background: false
works_when:
  exists:
  - ran.log
twin:
  .claude/agents/a.md: |
    ---
    name: a
    description: Does it.
    hooks:
      Stop:
        - hooks:
            - type: command
              command: touch "$CLAUDE_PROJECT_DIR/ran.log"
    ---
    Work.
