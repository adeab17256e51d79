name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  CARGO_TARGET_DIR: ${{ github.workspace }}/target

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      # Ubuntu's own Chromium is a snap, which cannot reach the tests' folders.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: opentofu/setup-opentofu@v1
        with:
          tofu_wrapper: false
      # The test of local discovery makes a network namespace, which Ubuntu allows only root.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: ten-minutes
          path: target/tmp/ten-minutes

  # The other tests need Xvfb, a graphics adapter or Unix. These run those of the rules, the physics and
  # the network, read the project, and replay what Linux recorded.
  others:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: ten-minutes
          path: ten-minutes
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: >-
          cargo test --locked --no-fail-fast
          -p nightjar-net -p nightjar-transport -p nightjar-physics -p nightjar-scene -p nightjar-paintball-rules
      - run: cargo run --locked -p nightjar -- check
      - name: Replay each game to its pin
        run: |
          for game in defense lander paintball; do
            target/debug/nightjar replay "ten-minutes/$game.run" --json |
              jq --exit-status --slurpfile pins games/launcher/tests/pins.json \
                '.state_hash == $pins[0][.game] and .differs_at_tick == null'
          done

  archives:
    if: github.event_name == 'push'
    needs: others
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux, so that the archive runs on the most.
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'macOS'
        run: brew install mingw-w64
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: nightjar-${{ matrix.os }}
          path: dist/*.tar.gz
