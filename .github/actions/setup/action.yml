name: Set up
description: Installs Rust, and restores the build and the pinned Cargo tools.

runs:
  using: composite
  steps:
    - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      shell: bash
    - uses: Swatinem/rust-cache@v2
    # The xtask installs each tool in a folder named for its version, so an older cache still helps.
    - uses: actions/cache@v4
      with:
        path: ~/.cache/agent-skills/tools
        key: tools-${{ runner.os }}-${{ github.job }}-${{ hashFiles('Cargo.lock', '.ci/*') }}
        restore-keys: tools-${{ runner.os }}-${{ github.job }}-
