# shellcheck shell=bash
# All that it takes to build for Windows on Debian and to run the result under Wine. None of it ships.
source "$(dirname "${BASH_SOURCE[0]}")/../tools.sh"

wine_files=$root/.ci/wine
windows_target=x86_64-pc-windows-msvc

# A GTK for Windows, laid out as MSYS2's is. The DLLs come from the GStreamer project's wheels, and
# the data that those leave out from Debian.
install_gtk() {
    local wheels=$WINDOWS_GTK/wheels wheel
    rm -rf "$WINDOWS_GTK"
    mkdir -p "$WINDOWS_GTK"/{lib/gdk-pixbuf-2.0,share/{icons,licenses}}
    python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary=:all: \
        --platform win_amd64 --python-version 3.12 --dest "$wheels" gstreamer-{gtk,libs,ext-runtime}==1.28.8
    for wheel in "$wheels"/*.whl; do
        unzip -q "$wheel" -d "$wheels"
        unzip -p "$wheel" '*/METADATA' >"$WINDOWS_GTK/share/licenses/$(basename "$wheel" .whl)"
    done
    cp -R "$wheels"/*.data/purelib/*/{bin,share} "$WINDOWS_GTK"
    rm -r "$wheels"
    cp "$SQLITE3_LIB_DIR/../bin/sqlite3.dll" "$WINDOWS_GTK/bin"
    ln -s /usr/share/icons/{Adwaita,hicolor} "$WINDOWS_GTK/share/icons"
    ln -s /usr/share/locale "$WINDOWS_GTK/share"
}

build_stand_ins() {
    local name
    for name in startup bcryptprimitives kbdus; do
        rustc --edition 2024 -O --target "$windows_target" --crate-type lib --emit obj \
            -o "$WINDOWS_GTK/$name.obj" "$wine_files/$name.rs"
    done
    for name in bcryptprimitives:ProcessPrng kbdus:KbdLayerDescriptor; do
        "$RUST_LLD" -flavor link /dll /noentry /nodefaultlib "/export:${name#*:}" \
            "/out:$WINDOWS_GTK/${name%:*}.dll" "$WINDOWS_GTK/${name%:*}.obj" "$MINGW_LIBRARIES/libadvapi32.a"
    done
}

# From here on the oldest Rust that Cargo.toml allows builds for Windows, and Wine runs the result.
use_windows_compiler() {
    need_packages adwaita-icon-theme binutils llvm python3-pip unzip
    use_cross_rust "$(oldest_rust)" "$windows_target"
    RUST_LLD=$(rustc --print target-libdir)/../bin/rust-lld
    MINGW_LIBRARIES=$(conda_environment mingw --no-deps mingw-w64-ucrt-x86_64-crt-git)/x86_64-w64-mingw32/sysroot/usr/lib
    SQLITE3_LIB_DIR=$(CONDA_OVERRIDE_WIN=10 conda_environment windows-sqlite --platform win-64 --no-deps libsqlite)/Library/lib
    export RUST_LLD MINGW_LIBRARIES SQLITE3_LIB_DIR WINDOWS_GTK=$tools/windows-gtk

    local recipe
    recipe=$(cat "$wine_files"/{setup.sh,*.rs} | cksum)
    if [[ $(cat "$WINDOWS_GTK/recipe" 2>/dev/null) != "$recipe" ]]; then
        install_gtk
        build_stand_ins
        echo "$recipe" >"$WINDOWS_GTK/recipe"
    fi
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER=$wine_files/lld-link
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUNNER=wine
}

# use_wine FOLDER: from here on, Wine runs in the Windows of that folder, with no display.
use_wine() {
    need_packages wine wine64 fonts-wine fonts-dejavu-core
    source "$wine_files/variables.sh"
    export WINEPREFIX=$1/windows
    unset DISPLAY WAYLAND_DISPLAY
}

# create_windows FOLDER: makes a new Windows there, for the game that is staged in FOLDER/Facedown.
create_windows() {
    use_wine "$1"
    mkdir -p "$WINEPREFIX"
    wineboot --init
    cp "$WINDOWS_GTK"/*.dll "$WINEPREFIX/drive_c/windows/system32"
    wine reg add 'HKLM\System\CurrentControlSet\Control\Keyboard Layouts\00000409' /v 'Layout File' /d kbdus.dll /f
    # The registry, which each window test copies, is written when the server ends.
    wineserver --wait
    install -D "$wine_files/fonts.conf" "$1/Facedown/etc/fonts/fonts.conf"
    ln -sf "$wine_files/facedown" "$1"
}
