name: cclint
description: Lint Claude Code configuration, and report what it costs.
branding:
  icon: check-circle
  color: orange

inputs:
  path:
    description: The project's folder.
    default: .
  args:
    description: More flags for `cclint check`, separated by spaces, such as `--strict`.
    default: ""
  upload-sarif:
    description: >-
      Whether to upload to code scanning, which needs `security-events: write`. With `auto`, the job passes
      where the upload is refused, as in a private repository without code scanning. With `true`, it fails.
    default: auto
  category:
    description: Tells this upload from others of cclint in the same repository.
    default: cclint

outputs:
  sarif-file:
    description: The findings as SARIF.
    value: ${{ steps.lint.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - name: Install cclint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # -I keeps Python from importing anything in the repository under review.
      # On Linux, this Python may not find its own library. The path to that is set for cclint alone, not for the job.
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I -m venv "$RUNNER_TEMP/cclint"
        bin="$RUNNER_TEMP/cclint/$([ "$RUNNER_OS" = Windows ] && echo Scripts || echo bin)"
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        launcher="$RUNNER_TEMP/cclint/launch"
        printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$LD_LIBRARY_PATH" "$bin/cclint" > "$launcher"
        chmod +x "$launcher"
        echo "CCLINT=$launcher" >> "$GITHUB_ENV"

    - id: lint
      name: Lint
      shell: bash
      env:
        PROJECT: ${{ inputs.path }}
        FLAGS: ${{ inputs.args }}
      # The verdict waits for the last step, so that findings do not stop the upload.
      run: |
        read -r -d '' -a flags <<< "$FLAGS" || true
        sarif="$RUNNER_TEMP/cclint-$RANDOM.sarif"
        status=0
        "$CCLINT" check "${flags[@]}" --format github -- "$PROJECT" || status=$?
        "$CCLINT" check "${flags[@]}" --format sarif --output "$sarif" -- "$PROJECT" 2> /dev/null || true
        {
          echo "status=$status"
          echo "root=$(git -C "$PROJECT" rev-parse --show-toplevel 2> /dev/null || echo "$GITHUB_WORKSPACE")"
          if [ -s "$sarif" ]; then echo "sarif=$sarif"; fi
        } >> "$GITHUB_OUTPUT"

    - name: Sum up the access and the start-up tokens
      if: steps.lint.outputs.sarif
      shell: bash
      env:
        PROJECT: ${{ inputs.path }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
      # A shallow checkout lacks the base, and a new branch has none. A full checkout must not be made shallow.
      run: |
        has_base() { git -C "$PROJECT" cat-file -e "$BASE^{commit}" 2> /dev/null; }
        depth=()
        if [ "$(git -C "$PROJECT" rev-parse --is-shallow-repository)" = true ]; then depth=(--depth=1); fi
        if [ -n "$BASE" ] && ! has_base; then git -C "$PROJECT" fetch --quiet "${depth[@]}" origin "$BASE" || true; fi
        since=()
        if has_base; then since=(--since "$BASE"); fi
        { "$CCLINT" access "${since[@]}" --format markdown -- "$PROJECT"; echo; } >> "$GITHUB_STEP_SUMMARY"
        "$CCLINT" context "${since[@]}" --format markdown -- "$PROJECT" >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]

    - id: upload
      name: Upload to code scanning
      if: (inputs.upload-sarif == 'auto' || inputs.upload-sarif == 'true') && steps.lint.outputs.sarif
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.lint.outputs.sarif }}
        checkout_path: ${{ steps.lint.outputs.root }}
        category: ${{ inputs.category }}

    - name: Give the verdict
      shell: bash
      env:
        STATUS: ${{ steps.lint.outputs.status }}
        UPLOAD: ${{ steps.upload.outcome }}
        MUST_UPLOAD: ${{ inputs.upload-sarif == 'true' }}
      run: |
        if [ "$UPLOAD" = failure ]; then
          echo "::notice title=cclint::The findings did not reach code scanning. If this repository has none, set upload-sarif to false."
          if [ "$MUST_UPLOAD" = true ]; then exit 2; fi
        fi
        exit "$STATUS"
