verdict: broken
caught_by: {reference-missing: warning}
summary: CLAUDE.md links to a page that has been renamed, so the model reads nothing when it follows the link.
at: CLAUDE.md
files:
  CLAUDE.md: |
    # Yard

    Before you release, read [the checklist](docs/release.md).
  docs/releasing.md: |
    Weigh each crate twice.
twin:
  docs/releasing.md: null
  docs/release.md: |
    Weigh each crate twice.
run:
  steps:
  - tool: Read
    input:
      file_path: '@PROJECT@/docs/release.md'
works_when:
  sent:
  - Weigh each crate twice
