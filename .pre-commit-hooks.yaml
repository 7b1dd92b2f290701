# Both hooks ask Git what is staged: pre-commit would pass no deleted files, and split long lists.
# They are verbose because pre-commit hides the warnings of a hook that passes.
- id: flinklint
  name: flinklint
  description: Say what this commit does to the state of Flink SQL jobs. Builds flinklint from source.
  language: golang
  entry: flinklint check --staged --changed
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: flinklint-system
  name: flinklint
  description: Say what this commit does to the state of Flink SQL jobs. Uses the flinklint on your PATH.
  language: system
  entry: flinklint check --staged --changed
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
