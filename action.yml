name: flinklint
description: Say what a change to Flink SQL does to each job's restore, in review comments and code scanning.

inputs:
  paths:
    description: Files and folders to check, one a line. By default, the whole repository.
    default: ""
  base:
    description: The revision that is deployed. By default, what .flinklint.yml or the event names.
    default: ""
  fail-on:
    description: The severity that fails the step (error, warning or never).
    default: error
  review:
    description: "Comment on pull requests. Needs pull-requests: write."
    default: "true"
  code-scanning:
    description: "Upload SARIF. Needs security-events: write, and code scanning turned on."
    default: "true"
  category:
    description: A name that keeps several uses of this action in one repository apart.
    default: flinklint
  binary:
    description: A flinklint that is installed already. By default, the action builds its own source.
    default: ""
  token:
    description: The token to post with.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - if: inputs.binary == ''
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build flinklint
      if: inputs.binary == ''
      id: build
      shell: bash
      run: |
        binary="$RUNNER_TEMP/flinklint$(go env GOEXE)"
        CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -o "$binary" ./cmd/flinklint
        echo "binary=$binary" >> "$GITHUB_OUTPUT"

    # Inputs reach the script as variables, so that none can become code.
    - name: Check the Flink SQL jobs
      shell: bash
      env:
        ACTION: ${{ github.action_path }}
        FLINKLINT: ${{ inputs.binary || steps.build.outputs.binary }}
        PATHS: ${{ inputs.paths }}
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
        REVIEW: ${{ inputs.review }}
        CODE_SCANNING: ${{ inputs.code-scanning }}
        CATEGORY: ${{ inputs.category }}
        GITHUB_TOKEN: ${{ inputs.token }}
        TARGET_BRANCH: ${{ github.base_ref || github.event.repository.default_branch }}
        TARGET_COMMIT: ${{ github.event.merge_group.base_sha || github.event.before }}
      run: bash "$ACTION/tools/action.sh"
