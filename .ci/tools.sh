# shellcheck shell=bash
# Tools from conda-forge, which only the checks use.
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

# conda_environment NAME ARGUMENT...: prints the folder that holds these conda-forge packages.
conda_environment() {
    local folder=$tools/$1
    shift
    if [[ $(cat "$folder/wanted" 2>/dev/null) != "$*" ]]; then
        have micromamba || fail "This check needs micromamba."
        rm -rf "$folder"
        micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 ||
            fail "Could not install $*"
        printf '%s\n' "$*" >"$folder/wanted"
    fi
    printf '%s\n' "$folder"
}

# Puts a Rust on the path that builds for Windows and macOS too.
use_cross_rust() {
    local folder
    folder=$(conda_environment cross {rust,rust-std-{x86_64-pc-windows-msvc,aarch64-apple-darwin}}=1.94)
    PATH=$folder/bin:$PATH
}
