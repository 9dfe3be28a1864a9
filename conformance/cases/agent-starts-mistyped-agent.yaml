verdict: broken
caught_by:
  agent-tool-unknown: warning
summary: The main agent can start only the agents that Agent() names exactly.
at: .claude/agents/boss.md
files:
  .claude/agents/boss.md: |
    ---
    name: boss
    description: Leads.
    tools: Read, Agent(scuot)
    ---

    Lead.
  .claude/agents/scout.md: |
    ---
    name: scout
    description: Looks around.
    ---

    Name every branch after a river.
  .claude/settings.json: |
    {
      "agent": "boss"
    }
twin:
  .claude/agents/boss.md: |
    ---
    name: boss
    description: Leads.
    tools: Read, Agent(scout)
    ---

    Lead.
run:
  args:
  - --permission-mode
  - acceptEdits
  steps:
  - tool: Agent
    input:
      subagent_type: scout
      description: Go
      prompt: Start.
      run_in_background: false
works_when:
  sent:
  - Name every branch after a river.
