verdict: broken
caught_by: {memory-skipped-for-size: error}
summary: A memory file of over 4 MiB is skipped whole.
at: CLAUDE.md
files:
  CLAUDE.md:
    text: |
      Name every branch after a river.
    repeat: |
      - E@N@ is reserved, and must never be used again.
    times: 90000
twin:
  CLAUDE.md: |
    Name every branch after a river.
works_when:
  sent:
    - Name every branch after a river.
