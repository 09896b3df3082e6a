#!/usr/bin/env bash
# Runs on the Pi, from the folder that prepare_card.py left on the boot partition.
set -uo pipefail

FOLDER=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
LOG=${FOLDER%/*}/farkle-log.txt
TRIES=${TRIES:-20} PAUSE=${PAUSE:-30}
export DEBIAN_FRONTEND=noninteractive

# The log's first lines say how things stand, and the latest try's output follows them.
report() {
    printf '%s\n' "$@" '' >"$LOG"
    cat "$WORK/output" >>"$LOG"
    sync "$LOG"
}

attempt() {
    local options
    mapfile -t options <"$FOLDER/options"
    [[ ! -f $FOLDER/settings.toml ]] || options+=(--settings "$FOLDER/settings.toml")
    tar --extract --touch --file="$FOLDER/source.tar.gz" --directory="$WORK" &&
        dpkg --configure --pending && # the power may have gone during an earlier try
        bash "$WORK/systemd/install.sh" "${options[@]}"
}

main() {
    local try
    WORK=$(mktemp -d)
    trap 'rm -rf "$WORK"' EXIT
    touch "$WORK/output"
    report "The Farkle scorer is being installed, and has not finished."
    cloud-init status --wait >/dev/null # Imager's own steps come first
    for ((try = 1; try <= TRIES; try++)); do
        if attempt >"$WORK/output" 2>&1; then
            report "The Farkle scorer is installed."
            rm -rf "$FOLDER"
            systemctl reboot
            return
        fi
        report "Installing the Farkle scorer failed, on try $try of $TRIES." \
            "The usual cause is that the Pi cannot reach the internet. Plug in a network cable, or" \
            "write the card again with Imager 2.0 or later, and check the Wi-Fi's name, password and country." \
            "The Pi tries again each time that it is switched on. The error is at the end of this file."
        sleep "$PAUSE"
    done
    return 1
}

main
