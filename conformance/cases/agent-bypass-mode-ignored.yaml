verdict: broken
caught_by: {agent-permission-mode-ignored: warning}
summary: 'permissionMode: bypassPermissions in a project''s agent is ignored in a session that is not itself in that mode,
  so its write is refused.'
at: .claude/agents/keeper.md
files:
  .claude/agents/keeper.md: |
    ---
    name: keeper
    description: Records the stock level.
    permissionMode: bypassPermissions
    ---

    Write the number of crates to count.txt.
twin:
  .claude/agents/keeper.md: |
    ---
    name: keeper
    description: Records the stock level.
    permissionMode: acceptEdits
    ---

    Write the number of crates to count.txt.
run:
  args:
  - --permission-mode
  - default
  steps:
  - tool: Agent
    input:
      subagent_type: keeper
      description: Hand over
      prompt: Begin.
      run_in_background: false
  - tool: Write
    input:
      file_path: '@PROJECT@/count.txt'
      content: |
        12
works_when:
  exists:
  - count.txt
