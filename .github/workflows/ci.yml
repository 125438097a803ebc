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
    container:
      image: gcc:16
      # twinsolve turns address randomization off, so that runs repeat, which the default profile refuses.
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 60
    steps:
      - name: Install CMake 4.4
        run: apt-get update && apt-get install -y pipx && pipx install --global 'cmake==4.4.*'
      - uses: actions/checkout@v6
      - run: .ci/run
