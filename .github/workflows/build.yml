# Each job runs one script, which can be run by hand too. A tag such as v1.2.0 makes a release.
name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # A package that is built on Debian 12 installs there and on all that is newer.
    container:
      image: rust:1.95-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v4
        with:
          # One check installs from this clone, which must not be shallow.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD" && rustup component add clippy rustfmt
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with: {name: linux, path: target/dist, if-no-files-found: error}

  flatpak:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: scripts/bundle-flatpak
      - uses: actions/upload-artifact@v4
        with: {name: flatpak, path: target/dist, if-no-files-found: error}

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with: {msystem: UCRT64, update: true}
      - run: scripts/bundle-windows
        shell: msys2 {0}
      - uses: actions/upload-artifact@v4
        with: {name: windows, path: target/dist, if-no-files-found: error}

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: scripts/bundle-macos
      - uses: actions/upload-artifact@v4
        with: {name: macos, path: target/dist, if-no-files-found: error}

  release:
    if: github.ref_type == 'tag'
    needs: [linux, flatpak, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {path: target/dist, merge-multiple: true}
      - run: scripts/release "$GITHUB_REF_NAME" --publish
        env:
          GH_TOKEN: ${{ github.token }}
