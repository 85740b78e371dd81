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
    steps:
      - uses: actions/checkout@v4
        with:
          # One check installs from this clone, which must not be shallow.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: facedown-deb
          path: target/deb/*.deb

  flatpak:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y flatpak flatpak-builder
      - run: flatpak remote-add --user flathub https://dl.flathub.org/repo/flathub.flatpakrepo
      - run: >-
          flatpak-builder --user --install-deps-from=flathub --state-dir=target/flatpak/state
          --repo=target/flatpak/repo target/flatpak/build packaging/io.github.facedown.Facedown.yml
      - run: flatpak build-bundle target/flatpak/repo target/facedown.flatpak io.github.facedown.Facedown
      - uses: actions/upload-artifact@v4
        with:
          name: facedown-flatpak
          path: target/facedown.flatpak

  windows:
    runs-on: windows-latest
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
          pacboy: >-
            adwaita-icon-theme:p gcc:p gettext-tools:p gtk4:p librsvg:p pkgconf:p rust:p
            shared-mime-info:p sqlite3:p
      # The window tests drive an X server, so they run on Linux alone.
      - run: cargo test --release --locked --lib --test headless
      - run: scripts/bundle-windows
      - uses: actions/upload-artifact@v4
        with:
          name: facedown-windows
          path: target/bundle

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: brew install adwaita-icon-theme dylibbundler gettext gtk4 librsvg pkgconf shared-mime-info
      - run: rustup update stable
      - run: cargo test --release --locked --lib --test headless
      - run: scripts/bundle-macos
      # An artifact's own zip would lose the files' permissions.
      - run: ditto -c -k --keepParent target/bundle/Facedown.app target/Facedown.zip
      - uses: actions/upload-artifact@v4
        with:
          name: facedown-macos
          path: target/Facedown.zip
