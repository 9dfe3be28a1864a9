verdict: broken
caught_by: {memory-agents-shadowed: warning}
summary: A root CLAUDE.md that imports AGENTS.md still turns off the AGENTS.md of each subfolder.
at: api/AGENTS.md
files:
  api/AGENTS.md: |
    Name every branch after a river.
  CLAUDE.md: |
    @AGENTS.md
  AGENTS.md: |
    Run the tests first.
  api/main.go: |
    package api
twin:
  api/CLAUDE.md: |
    @AGENTS.md
run:
  steps:
    - tool: Read
      input:
        file_path: '@PROJECT@/api/main.go'
works_when:
  sent:
    - Name every branch after a river.
