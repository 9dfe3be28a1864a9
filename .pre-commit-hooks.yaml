# Both run on every commit, since one that only deletes a file can break the configuration too.
# `verbose` keeps the warnings of a passing run visible. The names of the stages came with pre-commit 3.2.
- id: cclint
  name: cclint
  description: Lint Claude Code configuration.
  entry: cclint check
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: cclint-fix
  name: cclint --fix
  description: Lint Claude Code configuration, and apply the safe fixes.
  entry: cclint check --fix
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
