verdict: broken
caught_by: {instruction-expired: warning}
summary: An instruction is still sent after its own expiry date.
at: CLAUDE.md
files:
  CLAUDE.md: |
    - KEPT-ONE
    - Freeze the API (expires 2025-03-01). OUTDATED
    - KEPT-TWO
twin:
  CLAUDE.md: |
    - KEPT-ONE
    <!-- Expired:
    - Freeze the API (expires 2025-03-01). OUTDATED
    -->
    - KEPT-TWO
works_when:
  sent: [KEPT-ONE, KEPT-TWO]
  not_sent: [OUTDATED]
