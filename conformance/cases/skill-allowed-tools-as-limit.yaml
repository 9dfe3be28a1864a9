verdict: broken
caught_by:
  skill-tools-not-restricted: warning
summary: allowed-tools withholds no tool, so a read-only skill still writes.
at: .claude/skills/ship/SKILL.md
files:
  .claude/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Read-only review. Never changes files.
    allowed-tools: Read, Grep
    ---

    Name every branch after a river.
twin:
  .claude/skills/ship/SKILL.md: |
    ---
    name: ship
    description: Read-only review. Never changes files.
    disallowed-tools: Write, Edit
    ---

    Name every branch after a river.
run:
  prompt: /ship
  steps:
  - tool: Write
    input:
      file_path: '@PROJECT@/out.txt'
      content: |
        x
  args:
  - --permission-mode
  - acceptEdits
works_when:
  missing:
  - out.txt
