# shellcheck shell=bash
# What the scripts share: where the checkout is, and how to get what a build needs.

# shellcheck disable=SC2034 # The scripts that source this file use these.
{
    root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
    app_id=io.github.facedown.Facedown
    # What a release offers for download.
    dist=$root/target/dist
    # Tools that are no system package are kept here between runs.
    tools=${XDG_CACHE_HOME:-$HOME/.cache}/facedown-tools
}

say() {
    printf '%s\n' "$@" >&2
}

fail() {
    say "$@"
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

is_debian() {
    have apt-get && have dpkg-query
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        fail "There is no sudo. Run this as root, then try again:" "  $*"
    fi
}

# version_at_least FOUND WANTED
version_at_least() {
    printf '%s\n' "$2" "$1" | sort -C -V
}

update_package_lists() {
    if [[ -z ${lists_updated-} ]]; then
        as_root apt-get update -qq || say "Going on with the package lists that are there."
        lists_updated=yes
    fi
}

# Installs those of the named Debian packages that are missing. Elsewhere it does nothing.
need_packages() {
    is_debian || return 0
    local package missing=()
    for package; do
        if [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    say "Installing missing system packages: ${missing[*]}"
    if ((EUID != 0)) && ! have sudo; then
        fail "There is no sudo. Run this as root, then try again:" "  apt-get install ${missing[*]}"
    fi
    update_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# Debian's own Rust is usually too old, but the one that builds its web browsers is not.
install_packaged_rust() {
    say "Rust is missing. Looking for a system package of Rust $1 or later."
    update_package_lists
    local suffix offered
    for suffix in "" -web; do
        offered=$(LC_ALL=C apt-cache policy "rustc$suffix" | sed -n 's/^ *Candidate: \([0-9.]*\).*/\1/p')
        if [[ $offered ]] && version_at_least "$offered" "$1"; then
            need_packages ca-certificates "rustc$suffix" "cargo$suffix"
            return
        fi
    done
}

project_version() {
    sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml"
}

oldest_rust() {
    sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml"
}

need_rust() {
    local wanted found
    wanted=$(oldest_rust)
    # A shell that was open while rustup ran does not have this on its path yet.
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    if ! have cargo && is_debian; then
        install_packaged_rust "$wanted"
    fi
    found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) || true
    if have cargo && [[ $found ]] && version_at_least "$found" "$wanted"; then
        return
    fi
    say "Facedown needs Rust $wanted or later, with cargo. Found: ${found:-none}."
    if have rustup; then
        fail "Run this, then try again:" "  rustup update stable && rustup default stable"
    fi
    fail "Install rustup (your system's package of that name, or https://rustup.rs)," \
        "run \`rustup default stable\`, then try again."
}

need_libraries() {
    need_packages gcc libc6-dev pkg-config libgtk-4-dev libsqlite3-dev libasound2-dev librsvg2-common
    local libraries=(gtk4 sqlite3)
    [[ $OSTYPE != linux* ]] || libraries+=(alsa)
    if ! pkg-config --exists "${libraries[@]}" 2>/dev/null; then
        fail "Install a C compiler, pkg-config and the development files of GTK 4, SQLite and (on Linux) ALSA:" \
            "  Fedora   sudo dnf install gcc gtk4-devel sqlite-devel alsa-lib-devel" \
            "  Arch     sudo pacman -S base-devel gtk4 sqlite alsa-lib" \
            "  macOS    brew install pkgconf gtk4 adwaita-icon-theme" \
            "  Windows  see docs/development/building.md"
    fi
    if ! pkg-config --atleast-version=4.8 gtk4; then
        fail "Facedown needs GTK 4.8 or later, as in Debian 12 or Ubuntu 24.04." \
            "This system has $(pkg-config --modversion gtk4)."
    fi
}

need_build_tools() {
    need_rust
    need_libraries
}

need_window_test_tools() {
    need_packages xvfb openbox dbus-daemon at-spi2-core weston util-linux x11-xkb-utils \
        orca speech-dispatcher speech-dispatcher-espeak-ng \
        fonts-dejavu-core fonts-noto-core adwaita-icon-theme
    local program
    for program in Xvfb openbox dbus-daemon weston setpriv setxkbmap orca speech-dispatcher; do
        have "$program" || fail "The window tests need Linux with Xvfb, openbox, D-Bus, at-spi2-core," \
            "weston, util-linux, setxkbmap, Orca, Speech Dispatcher with eSpeak NG and the DejaVu and Noto fonts; $program is missing." \
            "The other tests run with: scripts/test --quick"
    done
}

# Where cargo builds, which its settings can move.
target_folder() {
    (cd "$root" && cargo metadata --no-deps --format-version 1) |
        sed 's/.*"target_directory":"\([^"]*\)".*/\1/'
}

# Builds the optimised binary that ships, and prints its path.
release_binary() {
    cargo build --release --locked --manifest-path "$root/Cargo.toml" >&2 &&
        printf '%s\n' "$(target_folder)/release/facedown"
}

# copy_gtk_translations FROM_PREFIX TO_PREFIX: GTK's own words, in the staged languages.
copy_gtk_translations() {
    local folder
    for folder in "$2"/share/locale/*/LC_MESSAGES; do
        cp "$1${folder#"$2"}/gtk40.mo" "$folder"
    done
}
