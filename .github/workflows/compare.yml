# Plays a pull request's bot against its base, and fails if it is weaker. docs/compare.md explains it.
name: Compare

on: pull_request

permissions:
  contents: read

concurrency:
  group: compare-${{ github.ref }}
  cancel-in-progress: true

jobs:
  compare:
    runs-on: ubuntu-24.04
    container: gcc:16
    timeout-minutes: 60
    steps:
      - uses: lukka/get-cmake@latest
        with:
          cmakeVersion: "~4.4.0"

      - uses: actions/checkout@v4
        with:
          # The pull request as merged, and its first parent: the branch that it is merged into.
          fetch-depth: 2
          persist-credentials: false

      # A work budget makes the games repeatable, whatever else the runner is doing.
      - name: Play the new version against the old
        run: |
          git config --global --add safe.directory "$PWD"
          scripts/run compare HEAD~1 HEAD --run 'build/turf-bot work=20' --time-scale 20 --games 2000 \
            --skip-without-base --markdown "$RUNNER_TEMP/summary.md" --report "$RUNNER_TEMP/report.html"

      - name: Show the summary
        if: ${{ !cancelled() }}
        run: |
          if [ -f "$RUNNER_TEMP/summary.md" ]; then
            cat "$RUNNER_TEMP/summary.md" >>"$GITHUB_STEP_SUMMARY"
          fi

      - name: Attach the report, with the worst losses to watch
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: ${{ runner.temp }}/report.html
          if-no-files-found: ignore
