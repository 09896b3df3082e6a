#!/usr/bin/env bash
# Runs as root before each start. An owner who has lost kiosk.code leaves a new one on the card.
# shellcheck source=systemd/install.sh
source "$(dirname "${BASH_SOURCE[0]}")/install.sh"

ROOT=${1:-}
# Windows hides a file's ending, so the name may have come out as farkle-code.txt.txt.
for file in "$ROOT${BOOT_CONFIG%/*}"/farkle-code*; do
    [[ -f $file ]] || continue
    code=$(LC_ALL=C tr -cd '[:graph:]' <"$file") # which drops byte-order marks and line ends
    [[ $code =~ ^[0-9]{4,12}$ ]] || fail "$file must hold only a code of 4 to 12 digits"
    set_key kiosk code "\"$code\""
    sync "$ROOT$SETTINGS"
    rm "$file"
done
