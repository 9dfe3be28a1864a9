verdict: broken
caught_by: {agent-permission-mode-ignored: warning}
only_in: [auto, interactive]
summary: Under auto mode a subagent's permissionMode is ignored, so one that counts on plan to stay read-only writes files.
at: .claude/agents/auditor.md
files:
  .claude/agents/auditor.md: |
    ---
    name: auditor
    description: Audits code without changing it.
    permissionMode: plan
    ---

    Report faults. Never change a file.
twin:
  .claude/agents/auditor.md: |
    ---
    name: auditor
    description: Audits code without changing it.
    disallowedTools: Edit, Write
    ---

    Report faults. Never change a file.
run:
  steps:
  - tool: Agent
    input:
      subagent_type: auditor
      description: Do the job
      prompt: Begin.
      run_in_background: false
  - tool: Write
    input:
      file_path: '@PROJECT@/report.txt'
      content: |
        x
works_when:
  sent:
  - Report faults.
  missing:
  - report.txt
