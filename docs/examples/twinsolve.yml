# Guards your own solver. Copy this to .github/workflows/ in its repository, and set the values
# under `env`. A wrong answer, a crash, a hang or a clear slowdown then fails the pull request.
name: twinsolve
on:
  pull_request:
  # A pull request can read the cache of its base branch, so each one starts from this campaign.
  push:
    branches: [main]
permissions:
  contents: read
env:
  SOLVER: solver.c # or several files with their flags: src/solver.c src/tables.c -Iinclude
  TWINSOLVE_REPOSITORY: OWNER/twinsolve # wherever you keep a copy of twinsolve
  TWINSOLVE_REF: main
  FUZZ_SECONDS: 60
  MAX_SLOWDOWN: 10 # percent
jobs:
  check:
    runs-on: ubuntu-24.04
    container:
      image: gcc:16
      options: --init --security-opt seccomp=unconfined
    defaults:
      run:
        shell: bash
    timeout-minutes: 30
    steps:
      - name: Install CMake 4.4
        run: apt-get update && apt-get install -y pipx && pipx install --global 'cmake==4.4.*'
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2 # a pull request is checked out as a merge, whose first parent is its base
      - uses: actions/checkout@v6
        with:
          repository: ${{ env.TWINSOLVE_REPOSITORY }}
          ref: ${{ env.TWINSOLVE_REF }}
          path: .twinsolve
          # If that copy is private, set this secret to a token that can read it.
          token: ${{ secrets.TWINSOLVE_TOKEN || github.token }}
          persist-credentials: false
      - name: Build twinsolve
        run: |
          .twinsolve/run build
          echo "$PWD/.twinsolve/build" >>"$GITHUB_PATH"
          git config --global --add safe.directory "$PWD"
          mkdir -p reports

      - name: Replay the corpus
        run: twinsolve replay --solver "$SOLVER" --junit reports/replay.xml --markdown "$GITHUB_STEP_SUMMARY"

      - name: Replay your tests
        if: hashFiles('test/**/*.in', '!test/**/*.*.in', '!test/**/Makefile.in') != ''
        run: twinsolve replay --solver "$SOLVER" test/ --junit reports/tests.xml --markdown "$GITHUB_STEP_SUMMARY"

      - uses: actions/cache/restore@v5
        id: campaign
        with:
          path: campaign
          key: twinsolve-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: twinsolve-
      - name: Fuzz
        id: fuzz
        run: >
          twinsolve fuzz --solver "$SOLVER" --time "$FUZZ_SECONDS" --out campaign
          --junit reports/fuzz.xml --markdown "$GITHUB_STEP_SUMMARY"
      # A campaign with a finding is kept too, so that the next push is checked on that board first.
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() && steps.fuzz.outcome != 'skipped' }}
        with:
          path: campaign
          key: ${{ steps.campaign.outputs.cache-primary-key }}

      # Both versions are timed in one run, so the speed of the runner cancels out.
      # The pull request that adds the solver has no base to compare with.
      - name: Benchmark against the base
        if: github.event_name == 'pull_request'
        run: |
          gate=(--against HEAD^ --max-slowdown "$MAX_SLOWDOWN")
          git grep -q '' HEAD^ -- "${SOLVER%% *}" || gate=()
          twinsolve bench --solver "$SOLVER" "${gate[@]}" --json reports/bench.json --markdown "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: twinsolve
          path: |
            reports/
            findings/
            campaign/findings/
            campaign/report.*
