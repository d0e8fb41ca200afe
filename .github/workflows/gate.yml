name: Gate

on:
  pull_request:
    # A squash keeps the title and the body, so an edit to either is judged anew.
    types: [opened, edited, reopened, synchronize]
  merge_group:

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: "0"

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          # The last releases are found by their tags.
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: cargo xtask gate --base "$BASE" --format github --summary "$GITHUB_STEP_SUMMARY"
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
          PR_TITLE: ${{ github.event.pull_request.title }}
          PR_BODY: ${{ github.event.pull_request.body }}
