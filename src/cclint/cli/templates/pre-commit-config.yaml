repos:
  - repo: local
    hooks:
      - id: cclint
        name: cclint
        entry: cclint check
        language: system
        # A commit that only deletes a file can break the configuration too.
        always_run: true
        pass_filenames: false
        verbose: true
