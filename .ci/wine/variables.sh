# shellcheck shell=bash
export WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# Wine 8's DirectWrite gives Pango no text.
export PANGOCAIRO_BACKEND=fc
