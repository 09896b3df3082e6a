# shellcheck shell=bash
# The part of install.sh that gives the box a network of its own, through comitup.

COMITUP_CONFIG=/etc/comitup.conf
COMITUP_DROP_IN=/etc/systemd/system/comitup.service.d/farkle.conf
COMITUP_MARK="# Written by the Farkle scorer's installer. Reboot after a change."

hotspot_is_ours() {
    grep -qsF "$COMITUP_MARK" "$ROOT$COMITUP_CONFIG"
}

random_of() {
    head -c 4096 /dev/urandom | LC_ALL=C tr -dc "$1" | cut -c "1-$2"
}

# The password has no characters that look alike, since it may be read from the display.
hotspot_config() {
    printf '%s\n' "$COMITUP_MARK" "ap_name: Farkle-$(random_of 0-9 4)" \
        "ap_password: $(random_of a-hjkmnp-z2-9 12)" 'enable_appliance_mode: false'
}

install_hotspot() {
    if [[ ! -f $ROOT$COMITUP_CONFIG ]]; then # before the package, whose own has no password
        run install -m600 <(hotspot_config) "$ROOT$COMITUP_CONFIG"
    elif ! hotspot_is_ours; then
        echo "comitup was set up here already, and is left as it is."
        return
    fi
    on_system chown root:farkle "$COMITUP_CONFIG"
    run chmod 640 "$ROOT$COMITUP_CONFIG"
    run install -Dm644 "$SOURCE/systemd/comitup-service.conf" "$ROOT$COMITUP_DROP_IN"
    # Offline, it does not start until the next boot: this may be running over that very Wi-Fi.
    on_system env SYSTEMD_OFFLINE=1 apt-get install -y --no-install-recommends \
        -o Dpkg::Options::=--force-confold comitup iproute2 wpasupplicant
}

uninstall_hotspot() {
    hotspot_is_ours || return 0
    on_system apt-get purge -y comitup
    run rm -f "$ROOT$COMITUP_CONFIG"* "$ROOT$COMITUP_DROP_IN"
}
