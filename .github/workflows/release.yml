# On every push to main: publishes what a merged release pull request prepared, then brings that
# pull request up to date with whatever is due. Either job can be run again after any failure.
#
# It needs the variable REGISTRY_INDEX, and the secrets REGISTRY_TOKEN and RELEASE_TOKEN.
name: Release

on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      channel:
        description: Prepare pre-releases, or make them stable
        type: choice
        options: [unchanged, alpha, beta, rc, stable]

permissions:
  contents: read

# One run at a time. A run that waited starts from the newest main.
concurrency:
  group: release
  cancel-in-progress: false

env:
  CARGO_INCREMENTAL: "0"
  GIT_AUTHOR_NAME: github-actions[bot]
  GIT_AUTHOR_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
  GIT_COMMITTER_NAME: github-actions[bot]
  GIT_COMMITTER_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com

jobs:
  publish:
    if: vars.REGISTRY_INDEX != ''
    runs-on: ubuntu-latest
    timeout-minutes: 90
    environment: release
    steps:
      - uses: actions/checkout@v5
        with:
          ref: main
          fetch-depth: 0
          token: ${{ secrets.RELEASE_TOKEN }}
      - uses: ./.github/actions/setup
      - run: cargo xtask release publish --registry private --execute
        env:
          CARGO_REGISTRIES_PRIVATE_INDEX: ${{ vars.REGISTRY_INDEX }}
          CARGO_REGISTRIES_PRIVATE_TOKEN: ${{ secrets.REGISTRY_TOKEN }}
          CARGO_REGISTRIES_PRIVATE_CREDENTIAL_PROVIDER: cargo:token

  pull-request:
    needs: publish
    if: ${{ !cancelled() && vars.REGISTRY_INDEX != '' }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    environment: release
    steps:
      - uses: actions/checkout@v5
        with:
          ref: main
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Prepare the release commit
        env:
          CHANNEL: ${{ inputs.channel || 'unchanged' }}
        run: |
          case "$CHANNEL" in
            unchanged) flags=() ;;
            stable) flags=(--stable) ;;
            *) flags=(--pre "$CHANNEL") ;;
          esac
          cargo xtask release prepare --execute "${flags[@]}"
      - name: Open, update or close the pull request
        env:
          # A pull request that the workflow's own token opens would start no checks.
          GH_TOKEN: ${{ secrets.RELEASE_TOKEN }}
          BRANCH: release/next
        run: |
          open=$(gh pr list --base main --head "$BRANCH" --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not)) | .[0].number // empty')
          if [ "$(git rev-parse HEAD)" = "$(git rev-parse origin/main)" ]; then
            if [ -n "$open" ]; then gh pr close "$open" --comment "Nothing is due."; fi
            exit 0
          fi
          gh auth setup-git
          git push --force origin "HEAD:refs/heads/$BRANCH"
          text=(--title "$(git log -1 --format=%s)" --body "$(git log -1 --format=%b)")
          if [ -n "$open" ]; then
            gh pr edit "$open" "${text[@]}"
          else
            gh pr create --base main --head "$BRANCH" "${text[@]}"
          fi
