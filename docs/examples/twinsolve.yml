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
  SOLVER: solver.c
  TWINSOLVE_REPOSITORY: OWNER/twinsolve # wherever you keep a copy of twinsolve
  TWINSOLVE_REF: main
  FUZZ_SECONDS: 60
  MAX_SLOWDOWN: 10 # percent
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # a pull request is checked out as a merge, whose first parent is its base
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.TWINSOLVE_REPOSITORY }}
          ref: ${{ env.TWINSOLVE_REF }}
          path: .twinsolve
      - name: Build twinsolve
        run: |
          .twinsolve/run build
          echo "$PWD/.twinsolve/build" >>"$GITHUB_PATH"
          mkdir -p reports

      - name: Replay the corpus
        run: twinsolve replay --solver "$SOLVER" --junit reports/replay.xml --markdown "$GITHUB_STEP_SUMMARY"

      - uses: actions/cache/restore@v4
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
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.fuzz.outcome != 'skipped' }}
        with:
          path: campaign
          key: ${{ steps.campaign.outputs.cache-primary-key }}

      # Both versions are timed in one run, so the speed of the runner cancels out.
      - name: Benchmark against the base
        if: github.event_name == 'pull_request'
        run: |
          if ! git cat-file -e "HEAD^:$SOLVER"; then
            echo "$SOLVER is new, so there is nothing to time it against." >>"$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          # The base's whole tree, so that the old solver includes its own headers. A solver is
          # named after its file, so it needs another name.
          git worktree add --quiet --detach "$RUNNER_TEMP/base" HEAD^
          before=$RUNNER_TEMP/base/$(dirname "$SOLVER")/before-$(basename "$SOLVER")
          cp "$RUNNER_TEMP/base/$SOLVER" "$before"
          if ! twinsolve replay --solver "$before" >/dev/null; then
            echo "The base's solver fails the corpus, so it is not timed." >>"$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          twinsolve bench --solver "$before" --solver "$SOLVER" --max-slowdown "$MAX_SLOWDOWN" \
            --json reports/bench.json --markdown "$GITHUB_STEP_SUMMARY"
          # github-action-benchmark (tool: googlecpp) wants one row a name, not one a round.
          jq '.benchmarks |= map(select(.run_type == "aggregate"))' reports/bench.json >reports/medians.json

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: twinsolve
          path: |
            reports/
            findings/
            campaign/findings/
            campaign/report.*
