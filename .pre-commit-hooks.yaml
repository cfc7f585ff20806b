- id: sverka-review
  name: sverka review
  description: Pass or block what is being pushed, judged from independent angles.
  entry: sverka hook pre-push --pre-commit
  language: python
  stages: [pre-push]
  pass_filenames: false
  always_run: true
  require_serial: true
  minimum_pre_commit_version: 3.2.0
