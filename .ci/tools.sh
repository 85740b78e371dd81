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

# use_cross_rust VERSION TARGET: from here on, that Rust builds for that target in a folder of its own.
use_cross_rust() {
    local folder
    folder=$(conda_environment "rust-$2" "rust=$1" "rust-std-$2=$1")
    PATH=$folder/bin:$PATH
    CARGO_TARGET_DIR=$(target_folder)/cross-$2
    export CARGO_TARGET_DIR CARGO_BUILD_BUILD_DIR=$CARGO_TARGET_DIR CARGO_BUILD_TARGET=$2
    # This keeps the -sys crates from asking pkg-config for the other system's libraries.
    export DOCS_RS=1
}
