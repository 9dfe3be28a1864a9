verdict: broken
caught_by: {policy-text-forbidden: error}
summary: The policy forbids a flag, and CLAUDE.md tells the model to use it.
at: CLAUDE.md
files:
  .cclint.toml: |
    [policy]
    forbidden-text = ["--skip-audit"]
  CLAUDE.md: |
    Release with `ship --skip-audit`.
twin:
  CLAUDE.md: |
    Release with `ship`.
works_when:
  not_sent: [--skip-audit]
