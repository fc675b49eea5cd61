# Tests and builds on each system, tries the zip on each, and attaches it to the release of a tag.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, godot: 4.6.3, lint: true }
          - { runner: ubuntu-24.04, godot: 4.5.1 }
          - { runner: windows-2025, godot: 4.6.3 }
          - { runner: macos-15, godot: 4.6.3 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: ./.github/actions/godot
        with:
          version: ${{ matrix.godot }}
      - run: rustup update stable --no-self-update
      - if: matrix.lint
        run: pipx install gdtoolkit==4.5.0 && cargo xtask lint
      - run: cargo xtask test

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, system: linux, targets: aarch64-unknown-linux-gnu }
          - { runner: windows-2025, system: windows, targets: x86_64-pc-windows-msvc }
          - { runner: macos-15, system: macos, targets: x86_64-apple-darwin aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/godot
      - run: rustup update stable --no-self-update && rustup target add ${{ matrix.targets }}
      - if: matrix.system == 'linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.25.1 ziglang==0.17.1
          echo "$RUNNER_TEMP/zig/bin" >>"$GITHUB_PATH"
      - run: cargo xtask package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: bin-${{ matrix.system }}
          path: target/package/addons/melee_trace/bin
          if-no-files-found: error

  zip:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/godot
      - uses: actions/download-artifact@v4
        with:
          pattern: bin-*
          path: target/bin
          merge-multiple: true
      - run: rustup update stable --no-self-update && cargo xtask package --from target/bin
      - uses: actions/upload-artifact@v4
        with:
          name: zip
          path: target/melee_trace-*.zip
          if-no-files-found: error

  drop-in:
    needs: zip
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/godot
        with:
          template: true
      - uses: actions/download-artifact@v4
        with:
          name: zip
      - run: rustup update stable --no-self-update && cargo xtask drop-in melee_trace-*.zip

  release:
    if: github.ref_type == 'tag'
    needs: [test, drop-in]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: zip
      # The zip has this name only if it holds every platform, and its version is the tag's.
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          zip=melee_trace-${GITHUB_REF_NAME#v}.zip
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" "$zip" --clobber
          else
            gh release create "$GITHUB_REF_NAME" "$zip" --verify-tag --generate-notes
          fi
