#!/usr/bin/env bash
# Installs, upgrades or removes the Farkle scorer on 64-bit Raspberry Pi OS Lite.
set -euo pipefail

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
ROOT='' DRY_RUN='' DISPLAY_MODEL='' MAINS_HZ='' NEW_SETTINGS='' ACTION=install PURGE=''
HOME_DIR=/opt/farkle
SETTINGS=/etc/farkle/settings.toml
BOOT_CONFIG=/boot/firmware/config.txt
UNIT=/etc/systemd/system/farkle.service
CARD_UNIT=/etc/systemd/system/farkle-install.service
POLKIT_RULE=/etc/polkit-1/rules.d/50-farkle.rules
JOURNAL=/etc/systemd/journald.conf.d/90-farkle.conf
MODULES=/etc/modules-load.d/farkle.conf
SCREEN=$UNIT.d/framebuffer.conf
NO_LOGIN=/etc/systemd/system/getty@tty1.service.d/farkle.conf
COMMAND=/usr/local/bin/farkle
DEVICE_GROUPS=audio,video,gpio,spi,i2c,input
MODELS='display-hat-mini waveshare-1.3 adafruit-1.3'
MODELS+=' st7789 st7789-320x240 ili9341 ili9486 ili9486-a ili9488'
MODELS+=' ssd1306 sh1106 framebuffer none'
# Later OpenCV wheels need NumPy 2, which breaks Bookworm's picamera2. Pillow 14 breaks luma.oled.
WHEELS=(opencv-python-headless==4.11.0.86 gpiozero==2.0.1.post3
    luma.core==2.6.0 luma.lcd==2.13.0 luma.oled==3.16.0 'pillow<14')
# shellcheck source=systemd/hotspot.sh
source "$SOURCE/systemd/hotspot.sh"

usage() {
    cat <<EOF
usage: sudo $0 [OPTION]...
  --display MODEL  one of: $MODELS
  --mains-hz HZ    50 or 60, the flicker of your lamps
  --settings FILE  use this as $SETTINGS
  --dry-run        print what would be done, and change nothing
  --root DIR       work on the system mounted at DIR, such as a card image
  --uninstall      remove the program; games and settings stay
  --purge          with --uninstall: delete games and settings too
EOF
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

run() {
    if [[ $DRY_RUN ]]; then echo "would run: $*"; else "$@"; fi
}

on_system() {
    if [[ $ROOT ]]; then run chroot "$ROOT" "$@"; else run "$@"; fi
}

on_live_system() {
    [[ $ROOT ]] || run "$@"
}

parse() {
    while (($#)); do
        case $1 in
        --display) DISPLAY_MODEL=${2:?--display needs a model} && shift ;;
        --mains-hz) MAINS_HZ=${2:?--mains-hz needs 50 or 60} && shift ;;
        --settings) NEW_SETTINGS=${2:?--settings needs a file} && shift ;;
        --root) ROOT=$(realpath -e "${2:?--root needs a folder}") && shift ;;
        --dry-run) DRY_RUN=1 ;;
        --uninstall) ACTION=uninstall ;;
        --purge) PURGE=1 ;;
        -h | --help) usage && exit ;;
        *) usage >&2 && fail "unknown option $1" ;;
        esac
        shift
    done
    [[ ! $PURGE || $ACTION == uninstall ]] || fail "--purge goes with --uninstall"
    [[ $MAINS_HZ =~ ^(50|60)?$ ]] || fail "--mains-hz must be 50 or 60"
    [[ ! $NEW_SETTINGS || -f $NEW_SETTINGS ]] || fail "there is no file $NEW_SETTINGS"
    [[ $DRY_RUN || $ROOT || $EUID == 0 ]] || fail "run this with sudo"
}

chosen_model() {
    local model=$DISPLAY_MODEL settings=${NEW_SETTINGS:-$ROOT$SETTINGS}
    if [[ ! $model && -f $settings ]]; then
        model=$(sed -nE 's/^\s*(display\.)?model\s*=\s*[^a-z0-9]*([a-z0-9._-]+).*/\2/Ip' "$settings" | tail -n 1)
    fi
    model=$(tr 'A-Z_' 'a-z-' <<<"${model:-display-hat-mini}")
    [[ " $MODELS " == *" $model "* ]] || fail "unknown display '$model'; valid: $MODELS"
    echo "$model"
}

check_system() {
    local problem=''
    if [[ ! -f $ROOT$BOOT_CONFIG ]]; then
        problem="there is no $BOOT_CONFIG: this needs Raspberry Pi OS, Bookworm or Trixie"
    elif [[ ! $ROOT && $(dpkg --print-architecture) != arm64 ]]; then
        problem="this needs the 64-bit Raspberry Pi OS"
    fi
    [[ ! $problem || $DRY_RUN ]] || fail "$problem"
    [[ ! $problem ]] || echo "would stop: $problem"
}

install_packages() {
    on_system apt-get update --error-on=any # with no network, stop here and not 400 lines later
    on_system apt-get install -y --no-install-recommends python3-picamera2 python3-lgpio \
        python3-spidev python3-evdev python3-numpy python3-pil python3-venv polkitd \
        espeak-ng alsa-utils
}

# Builds beside the version in use, so that a failed upgrade leaves that one working.
install_python() {
    VENV=$HOME_DIR/venv-a
    [[ $(readlink "$ROOT$HOME_DIR/current" || true) != venv-a ]] || VENV=$HOME_DIR/venv-b
    local copy=$HOME_DIR/source numpy=SYSTEM_VERSION
    run rm -rf "$ROOT$VENV" "$ROOT$copy"
    run mkdir -p "$ROOT$copy"
    run cp -r "$SOURCE"/{pyproject.toml,README.md,LICENSE,scorer,vision,hardware} "$ROOT$copy"
    on_system /usr/bin/python3 -m venv --system-site-packages "$VENV"
    [[ $DRY_RUN ]] || numpy=$(on_system /usr/bin/python3 -c 'import numpy; print(numpy.__version__)')
    on_system "$VENV/bin/pip" install --no-cache-dir --prefer-binary \
        "numpy==$numpy" "${WHEELS[@]}" "$copy"
    run rm -rf "$ROOT$copy"
    on_system "$VENV/bin/farkle" score 111534
}

switch_over() {
    on_system "$VENV/bin/python" -c 'import cv2, picamera2'
    run ln -sfn "${VENV##*/}" "$ROOT$HOME_DIR/current"
    run mkdir -p "$ROOT${COMMAND%/*}"
    run ln -sfn "$HOME_DIR/current/bin/farkle" "$ROOT$COMMAND"
}

install_service() {
    local group
    for group in ${DEVICE_GROUPS//,/ }; do on_system groupadd --system --force "$group"; done
    grep -qs '^farkle:' "$ROOT/etc/passwd" ||
        on_system useradd --system --user-group --home-dir /var/lib/farkle \
            --shell /usr/sbin/nologin farkle
    on_system usermod --append --groups "$DEVICE_GROUPS" farkle
    install_settings "$1"
    run install -Dm644 -t "$ROOT$HOME_DIR/systemd" "$SOURCE"/systemd/{*.sh,start_comitup.py}
    run install -Dm644 "$SOURCE/systemd/farkle.service" "$ROOT$UNIT"
    run install -Dm644 "$SOURCE/systemd/50-farkle.rules" "$ROOT$POLKIT_RULE"
    run install -Dm644 "$SOURCE/systemd/journald.conf" "$ROOT$JOURNAL"
    install_display_files "$1"
    on_live_system systemctl daemon-reload
    on_system systemctl enable farkle.service
    on_live_system systemctl --no-block try-restart farkle.service
}

install_display_files() {
    run rm -f "$ROOT$MODULES" "$ROOT$SCREEN" "$ROOT$NO_LOGIN"
    case $1 in
    ssd1306 | sh1106) run install -Dm644 <(echo i2c-dev) "$ROOT$MODULES" ;;
    framebuffer)
        run install -Dm644 "$SOURCE/systemd/framebuffer.conf" "$ROOT$SCREEN"
        run install -Dm644 "$SOURCE/systemd/no-login.conf" "$ROOT$NO_LOGIN"
        ;;
    esac
}

install_settings() {
    [[ ! $NEW_SETTINGS ]] || run install -Dm644 --backup=numbered "$NEW_SETTINGS" "$ROOT$SETTINGS"
    [[ -f $ROOT$SETTINGS ]] || run install -Dm644 "$SOURCE/systemd/settings.toml" "$ROOT$SETTINGS"
    [[ ! $DISPLAY_MODEL ]] || set_key display model "\"$1\""
    [[ ! $MAINS_HZ ]] || set_key camera mains_hz "$MAINS_HZ"
}

set_key() {
    local section=$1 key=$2 value=$3
    run sed -i -E "/^\s*($section\.)?$key\s*=/Id" "$ROOT$SETTINGS"
    if [[ $DRY_RUN ]] || grep -qiE "^\s*\[$section\]" "$ROOT$SETTINGS"; then
        run sed -i -E "/^\s*\[$section\]/Ia $key = $value" "$ROOT$SETTINGS"
    else
        printf '\n[%s]\n%s = %s\n' "$section" "$key" "$value" >>"$ROOT$SETTINGS"
    fi
}

boot_config_without_us() {
    sed -e '/^# farkle: begin/,/^# farkle: end/d' -e 's/^#farkle# //' "$ROOT$BOOT_CONFIG"
}

boot_config_for() {
    local original lines
    original=$(boot_config_without_us)
    case $1 in
    display-hat-mini) # its DC line is SPI's MISO pin, which plain spi=on would claim
        original=$(sed -E 's/^\s*dtparam=spi=on/#farkle# &/' <<<"$original")
        lines='dtoverlay=spi0-2cs,no_miso'
        ;;
    ssd1306 | sh1106) lines=$'dtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000' ;;
    framebuffer | none) # no bus
        printf '%s\n' "$original"
        return
        ;;
    *) lines='dtparam=spi=on' ;;
    esac
    # An empty dtoverlay= ends the scope of any overlay above, which would swallow our dtparam.
    printf '%s\n# farkle: begin\n[all]\ndtoverlay=\n%s\n# farkle: end\n' "$original" "$lines"
}

write_boot_config() {
    local config=$ROOT$BOOT_CONFIG number=1
    [[ $1 != "$(cat "$config")" ]] || return 0
    while [[ -e $config.before-farkle-$number ]]; do number=$((number + 1)); done
    run cp "$config" "$config.before-farkle-$number"
    if [[ $DRY_RUN ]]; then
        echo "would change $config:"
        diff "$config" - <<<"$1" || true
    else
        printf '%s\n' "$1" >"$config.new"
        sync "$config.new"
        mv "$config.new" "$config"
    fi
}

do_install() {
    local model
    model=$(chosen_model)
    check_system
    install_packages
    install_python
    switch_over
    install_service "$model"
    install_hotspot
    [[ ! -f $ROOT$BOOT_CONFIG ]] || write_boot_config "$(boot_config_for "$model")"
    [[ ! $DRY_RUN ]] || return 0
    echo "Installed for $model. Now run: sudo reboot"
    [[ $model != none ]] || echo "Then this shows the address to open: sudo journalctl -b -u farkle"
}

do_uninstall() {
    if [[ -f $ROOT$UNIT ]]; then
        on_live_system systemctl stop farkle.service
        on_system systemctl disable farkle.service
    fi
    [[ ! -f $ROOT$CARD_UNIT ]] || on_system systemctl disable farkle-install.service
    run rm -f "$ROOT$CARD_UNIT"
    uninstall_hotspot
    run rm -rf "$ROOT$HOME_DIR" "$ROOT$UNIT" "$ROOT$POLKIT_RULE" "$ROOT$JOURNAL" "$ROOT$COMMAND"
    install_display_files none
    on_live_system systemctl daemon-reload
    [[ ! -f $ROOT$BOOT_CONFIG ]] || write_boot_config "$(boot_config_without_us)"
    if [[ $PURGE ]]; then
        run rm -rf "$ROOT/var/lib/farkle" "$ROOT${SETTINGS%/*}"
        if grep -qs '^farkle:' "$ROOT/etc/passwd"; then on_system userdel farkle; fi
    else
        echo "Games stay in /var/lib/farkle, and settings in $SETTINGS."
    fi
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    umask 022
    parse "$@"
    "do_$ACTION"
fi
