name: sverka review
description: Pass or block a change, judged from independent angles. Anything but a pass fails the job.

inputs:
  model:
    description: PROVIDER:NAME. Give the provider's key in `env`.
    required: true
  base:
    description: The commit to compare with. Check out with `fetch-depth 0`, so that it is there.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  head:
    description: The commit to review.
    default: ${{ github.event.pull_request.head.sha || github.sha }}
  requirements:
    description: What the change must do, as text or as a file.
    default: ""
  test-command:
    description: A test or lint command, run in a sandbox before and after the change. Linux only.
    default: ""
  max-cost:
    description: The most that the review may cost, in US dollars.
    default: ""
  override:
    description: A person's reason for letting the change through unreviewed. The job's summary records it.
    default: ""
  token:
    description: Posts the review on the pull request, given `pull-requests write`. Empty to post nothing.
    default: ${{ github.token }}

outputs:
  run:
    description: The run's folder, which holds report.html, result.json, review.sarif and review.rdjsonl.
    value: ${{ steps.review.outputs.run }}
  sarif:
    description: The findings as SARIF, if the review got that far.
    value: ${{ steps.review.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: python
      if: inputs.override == ''
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install
      if: inputs.override == ''
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        TEST_COMMAND: ${{ inputs.test-command }}
      run: |
        # -I keeps the modules of the checkout, which is not trusted, out of these commands.
        "$PYTHON" -I -m venv "$RUNNER_TEMP/sverka-venv"
        "$RUNNER_TEMP/sverka-venv/bin/python" -I -m pip install --quiet "${GITHUB_ACTION_PATH}[anthropic,google]"
        if [ -n "$TEST_COMMAND" ] && ! command -v bwrap; then
          sudo apt-get update -qq
          sudo apt-get install -qq -y bubblewrap
          # Ubuntu 24.04 withholds the namespaces that the sandbox needs.
          sudo sysctl -qew kernel.apparmor_restrict_unprivileged_userns=0
        fi

    - name: Take what an earlier review of this change paid for
      if: inputs.override == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/sverka
        key: sverka-${{ inputs.base }}-${{ inputs.head }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: sverka-${{ inputs.base }}-${{ inputs.head }}-

    - id: review
      name: Review
      shell: bash
      env:
        MODEL: ${{ inputs.model }}
        BASE: ${{ inputs.base }}
        HEAD: ${{ inputs.head }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        REQUIREMENTS: ${{ inputs.requirements }}
        TEST_COMMAND: ${{ inputs.test-command }}
        MAX_COST: ${{ inputs.max-cost }}
        OVERRIDE: ${{ inputs.override }}
      run: |
        if [ -n "$OVERRIDE" ]; then
          {
            printf '## Review of %s overridden by %s\n\n' "$HEAD" "$GITHUB_TRIGGERING_ACTOR"
            printf '%s\n' "$OVERRIDE" | tr -d '\r' | sed 's/^/    /'
          } >> "$GITHUB_STEP_SUMMARY"
          exit 0
        fi
        # The first push of a branch has only zeros before it.
        [ -n "${BASE//0/}" ] || BASE="origin/$DEFAULT_BRANCH"
        export XDG_CACHE_HOME="$RUNNER_TEMP/sverka"
        mkdir -p "$XDG_CACHE_HOME"
        run=$(mktemp -d "$XDG_CACHE_HOME/run-XXXXXX")
        echo "run=$run" >> "$GITHUB_OUTPUT"
        # The output quotes the change, so the runner must not take commands from it.
        echo "::stop-commands::${run##*/}"
        code=0
        "$RUNNER_TEMP/sverka-venv/bin/sverka" review "$BASE..$HEAD" --model="$MODEL" --out="$run" \
          ${REQUIREMENTS:+"--requirements=$REQUIREMENTS"} \
          ${TEST_COMMAND:+"--test-command=$TEST_COMMAND"} \
          ${MAX_COST:+"--max-cost=$MAX_COST"} 2>&1 || code=$?
        echo "::${run##*/}::"
        if [ -f "$run/report.md" ]; then
          head -c 900000 "$run/report.md" >> "$GITHUB_STEP_SUMMARY"
          echo "sarif=$run/review.sarif" >> "$GITHUB_OUTPUT"
        fi
        exit "$code"

    - id: comment
      name: Comment on the pull request
      if: ${{ !cancelled() && steps.review.outputs.sarif && inputs.token && github.event.pull_request }}
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        RUN: ${{ steps.review.outputs.run }}
        HEAD: ${{ inputs.head }}
      run: |
        "$RUNNER_TEMP/sverka-venv/bin/python" -I -m sverka.integrations.github "$RUN"

    - name: Keep what this review paid for
      if: always() && steps.review.outputs.run
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/sverka
        key: sverka-${{ inputs.base }}-${{ inputs.head }}-${{ github.run_id }}-${{ github.run_attempt }}
