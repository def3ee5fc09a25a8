name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  commands:
    uses: ./.github/workflows/commands.yml

  release:
    needs: commands
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target thumbv7em-none-eabi

      - name: Make the card's files
        run: |
          mkdir -p target/card
          cargo xtask flash --card target/card

      - name: Publish them
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file .github/release-notes.md
          target/card/CODE.S19 target/card/MINES.SAV
