#!/usr/bin/env bash
# What action.yml runs. Its inputs are in the environment.
set -euo pipefail

arguments=(--base "$BASE" --)
while IFS= read -r path; do
  if [ -n "$path" ]; then arguments+=("$path"); fi
done <<< "$PATHS"

has_base() {
  "$FLINKLINT" check --changed --fail-on never "${arguments[@]}" > /dev/null 2>&1
}

# Nearly every base lies within a hundred commits. A deployment tag or an old fork needs the rest.
fetch_recent_history() {
  local wanted=("$(git rev-parse HEAD)" "+refs/heads/$TARGET_BRANCH:refs/remotes/origin/$TARGET_BRANCH")
  if [[ $TARGET_COMMIT =~ [1-9a-f] ]]; then wanted+=("$TARGET_COMMIT"); fi
  if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
    git fetch --quiet --no-tags --depth=100 origin "${wanted[@]}"
  else
    git fetch --quiet --no-tags origin "${wanted[@]}"
  fi
}

fetch_all_history() {
  local options=(--quiet --force --tags)
  if [ "$(git rev-parse --is-shallow-repository)" = true ]; then options+=(--unshallow); fi
  git fetch "${options[@]}" origin "$(git rev-parse HEAD)" '+refs/heads/*:refs/remotes/origin/*'
}

# If the base is still missing after this, the check below says so and fails.
has_base || { fetch_recent_history && has_base; } || fetch_all_history || true

# The branch of a merge queue is gone before GitHub could process an upload.
if [ "$CODE_SCANNING" = true ] && [ "$GITHUB_EVENT_NAME" != merge_group ]; then
  "$FLINKLINT" github upload --category "$CATEGORY" --fail-on never "${arguments[@]}" > /dev/null ||
    echo "::warning title=flinklint::Code scanning was not updated; the log says why. To stop trying, set code-scanning: false."
fi

if [ "$REVIEW" = true ] && [ "$GITHUB_EVENT_NAME" = pull_request ]; then
  exec "$FLINKLINT" github review --category "$CATEGORY" --fail-on "$FAIL_ON" "${arguments[@]}"
fi
exec "$FLINKLINT" check --changed --fail-on "$FAIL_ON" --format github --format "markdown=$GITHUB_STEP_SUMMARY" "${arguments[@]}"
