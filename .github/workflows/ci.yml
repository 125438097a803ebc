name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true
jobs:
  check:
    runs-on: ubuntu-24.04
    # The formatter's and the linters' verdicts change between their versions, so the system is fixed.
    container:
      image: debian:12
      # The sanitizers of clang 14 need address randomization off, which the default profile refuses.
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: .ci/run
