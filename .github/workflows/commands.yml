name: The README's commands

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  commands:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      XTASK_ASSUME_YES: "1"
      CARGO_PROFILE_DEV_DEBUG: "false"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt

      # First, since it must work before anything is installed.
      - run: cargo test core

      - name: cargo xtask play
        run: printf 'wait 3000\ndump\n' | cargo xtask play -- --script - | grep '"screen":"menu"'

      - run: cargo install --path simulator

      - name: mines play easy
        run: printf '1\nquit\n' | mines play easy | grep '_A__B__C_'

      - name: A win is there after a restart
        run: |
          printf 'tap 147 122\ntap 147 150\ntap 147 178\n' |
            mines-sim --script - --board 4x4:0,0,u1002 --data-dir target/saves
          mines stats --json --data-dir target/saves | grep '"4x4n2":{"wins":1,'

      - name: cargo xtask flash
        run: |
          mkdir target/card
          cargo xtask flash --card target/card
          test -s target/card/CODE.S19
          test -s target/card/MINES.SAV

      - name: Install actionlint
        if: runner.os == 'Linux'
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >>"$GITHUB_PATH"

      - run: cargo xtask ci
