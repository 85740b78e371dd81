# The Flatpak manifest, which scripts/bundle-flatpak builds. GNOME supports a runtime for a year.
id: io.github.facedown.Facedown
runtime: org.gnome.Platform
runtime-version: '51'
sdk: org.gnome.Sdk
sdk-extensions:
  - org.freedesktop.Sdk.Extension.rust-stable
command: facedown
finish-args:
  - --device=dri
  - --filesystem=xdg-run/speech-dispatcher:ro
  - --share=ipc
  - --socket=fallback-x11
  - --socket=pulseaudio
  - --socket=wayland
modules:
  - name: facedown
    buildsystem: simple
    build-options:
      append-path: /usr/lib/sdk/rust-stable/bin
      # For cargo to fetch the crates. Flathub would want them listed as sources instead.
      build-args:
        - --share=network
      env:
        CARGO_HOME: /run/build/facedown/cargo
    build-commands:
      - cargo build --release --locked
      - scripts/stage target/release/facedown /app
    sources:
      - type: dir
        path: ..
        skip:
          - .git
          - target
