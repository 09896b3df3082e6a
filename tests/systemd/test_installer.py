import os
import re
import shutil
import subprocess
import tomllib

import pytest

from hardware.boards import BOARDS
from hardware.wifi import Comitup
from scorer.box.settings.settings import load_settings
from tests.support.paths import ROOT
from tests.support.programs import needs

CONFIG = "dtparam=spi=on\ncamera_auto_detect=1\n[cm4]\notg_mode=1\n"
# Stands in for chroot: logs each command meant for the system, and fails the one named in FAIL.
CHROOT = """#!/bin/sh
root=$1; shift
echo "$*" >>"$root/../commands"
case "$*" in
*"${FAIL:-nothing fails}"*) exit 1 ;;
*numpy.__version__*) echo 1.24.2 ;;
*"-m venv"*) mkdir -p "$root$5" ;;
useradd*) echo farkle:x: >>"$root/etc/passwd" ;;
esac
"""


pytestmark = needs("systemd-analyze")  # the installer is for Linux


@pytest.fixture
def root(tmp_path):
    (tmp_path / "chroot").write_text(CHROOT)
    (tmp_path / "chroot").chmod(0o755)
    for folder in ("boot/firmware", "etc", "var/lib/farkle"):
        (tmp_path / "root" / folder).mkdir(parents=True)
    (tmp_path / "root/boot/firmware/config.txt").write_text(CONFIG)
    (tmp_path / "root/var/lib/farkle/games.sqlite").write_text("games")
    return tmp_path / "root"


def install(root, *options, **environment):
    environment = os.environ | environment | {"PATH": f"{root.parent}:{os.environ['PATH']}"}
    command = ["bash", ROOT / "systemd" / "install.sh", "--root", root, *options]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def files(root):
    return {
        str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()
    }


def test_a_dry_run_changes_nothing(root):
    before, run = files(root), install(root, "--dry-run", "--display", "sh1106")
    assert (run.returncode, files(root), (root.parent / "commands").exists()) == (0, before, False)
    assert "> dtparam=i2c_arm=on" in run.stdout


def test_install_twice_then_uninstall(root):
    assert install(root).returncode == 0
    (root / "etc/farkle/settings.toml").write_text("[game]\ncoach = 'off'\n")
    once = files(root)
    config = once["boot/firmware/config.txt"].decode()
    assert "[all]\ndtoverlay=\ndtoverlay=spi0-2cs,no_miso" in config
    assert config.startswith("#farkle# dtparam=spi=on")
    assert once["boot/firmware/config.txt.before-farkle-1"].decode() == CONFIG
    assert (install(root).returncode, files(root)) == (0, once)
    commands = (root.parent / "commands").read_text()
    assert (commands.count("useradd"), commands.count("numpy==1.24.2")) == (1, 2)
    assert install(root, "--uninstall").returncode == 0
    left = {name: data for name, data in files(root).items() if "before-farkle" not in name}
    assert set(left) == {
        "boot/firmware/config.txt",
        "etc/farkle/settings.toml",
        "etc/passwd",
        "var/lib/farkle/games.sqlite",
    }
    assert left["boot/firmware/config.txt"].decode() == CONFIG
    install(root, "--uninstall", "--purge")
    assert not (root / "var/lib/farkle").exists()


def test_a_failed_upgrade_leaves_the_old_version_in_use(root):
    install(root)
    assert install(root, FAIL="import cv2").returncode != 0
    assert (root / "opt/farkle/current").resolve(strict=True).name == "venv-a"


def test_the_display_sets_the_bus_and_is_remembered(root):
    install(root)
    install(root, "--display", "SSD1306")
    install(root)
    config = (root / "boot/firmware/config.txt").read_text()
    assert ("i2c_arm=on" in config, "no_miso" in config) == (True, False)
    assert load_settings(root / "etc/farkle/settings.toml").board.driver == "ssd1306"
    assert "valid: display-hat-mini" in install(root, "--display", "crt").stderr


def test_settings_and_the_mains_can_be_given(root, tmp_path):
    install(root)
    (tmp_path / "mine.toml").write_text("[display]\nmodel = 'sh1106'\n[camera]\nmains_hz = 0\n")
    assert install(root, "--settings", tmp_path / "mine.toml", "--mains-hz", "60").returncode == 0
    settings = load_settings(root / "etc/farkle/settings.toml")
    assert (settings.board.driver, settings.mains_hz) == ("sh1106", 60)
    assert "i2c_arm=on" in (root / "boot/firmware/config.txt").read_text()
    assert "etc/farkle/settings.toml.~1~" in files(root)
    assert "50 or 60" in install(root, "--mains-hz", "55").stderr


@pytest.mark.parametrize("model", [*BOARDS, "none"])
def test_each_display_gets_what_it_needs_and_nothing_of_the_one_before(root, model):
    install(root, "--display", "sh1106" if model == "framebuffer" else "framebuffer")
    assert install(root, "--display", model).returncode == 0
    board, made = load_settings(root / "etc/farkle/settings.toml").board, files(root)
    assert board == BOARDS.get(model)
    node = board.node if board else ""
    ours = made["boot/firmware/config.txt"].decode().partition("# farkle: begin")[2]
    assert ("spi" in ours, "i2c" in ours) == ("spi" in node, "i2c" in node)
    assert ("etc/modules-load.d/farkle.conf" in made) == ("i2c" in node)
    for_screen = [name for name in made if ".service.d/" in name and "comitup" not in name]
    assert len(for_screen) == (2 if "fb" in node else 0)
    install(root, "--uninstall", "--purge")
    left = {name for name in files(root) if "before-farkle" not in name}
    assert left == {"boot/firmware/config.txt", "etc/passwd"}
    assert (root / "boot/firmware/config.txt").read_text() == CONFIG


def test_an_upgrade_adds_the_voice_and_a_journal_that_lasts(root):
    (root / "etc/passwd").write_text("farkle:x:\n")
    install(root)
    commands = (root.parent / "commands").read_text()
    assert "espeak-ng alsa-utils" in commands
    assert "usermod --append --groups audio," in commands
    assert b"Storage=persistent" in files(root)["etc/systemd/journald.conf.d/90-farkle.conf"]


def test_each_box_gets_a_password_of_its_own_for_its_network(root):
    config = root / "etc/comitup.conf"
    install(root)
    first = Comitup.installed(config)
    assert re.fullmatch(r"Farkle-\d{4} \w{12}", f"{first.name} {first.password}")
    assert config.stat().st_mode & 0o777 == 0o640
    install(root, "--uninstall")
    install(root)
    assert Comitup.installed(config).password != first.password


def test_somebody_elses_comitup_is_left_alone(root):
    (root / "etc/comitup.conf").write_text("ap_name: shed-<nnn>\nap_password: their own\n")
    assert install(root).returncode == install(root, "--uninstall").returncode == 0
    assert "shed" in (root / "etc/comitup.conf").read_text()
    assert "comitup" not in (root.parent / "commands").read_text()
    assert Comitup.installed(root / "etc/comitup.conf") is None


@pytest.mark.parametrize(
    ("name", "saved", "code"),
    [
        ("farkle-code.txt", b"0123\n", "0123"),
        ("farkle-code.txt.txt", "0123 45\r\n".encode("utf-16"), "012345"),
        ("farkle-code.txt", b"secret", "9999"),
    ],
)
def test_a_new_code_on_the_card_replaces_a_lost_one(root, name, saved, code):
    install(root)
    settings, note = root / "etc/farkle/settings.toml", root / "boot/firmware" / name
    settings.write_text("[kiosk]\npublic = true\ncode = '9999'\n[camera]\nmains_hz = 60\n")
    note.write_bytes(saved)
    subprocess.run(["bash", root / "opt/farkle/systemd/new-code.sh", root])
    kept = {"kiosk": {"public": True, "code": code}, "camera": {"mains_hz": 60}}
    assert (tomllib.loads(settings.read_text()), note.exists()) == (kept, code == "9999")


@needs("shellcheck")
def test_shellcheck():
    subprocess.run(["shellcheck", *ROOT.glob("systemd/*.sh")], check=True, cwd=ROOT)


@pytest.mark.parametrize(("key", "valid"), [("WatchdogSec", True), ("WatchdogSecs", False)])
def test_systemd_accepts_the_unit_and_would_catch_a_typo(tmp_path, key, valid):
    unit = (ROOT / "systemd" / "farkle.service").read_text().replace("WatchdogSec", key)
    (tmp_path / "farkle.service").write_text(
        unit.replace("/opt/farkle/current/bin/farkle", "/bin/true")
    )
    (tmp_path / "farkle.service.d").mkdir()
    for drop_in in ("framebuffer.conf", "no-login.conf"):
        shutil.copy(ROOT / "systemd" / drop_in, tmp_path / "farkle.service.d")
    command = ["systemd-analyze", "verify", "--recursive-errors=no", tmp_path / "farkle.service"]
    assert (subprocess.run(command, capture_output=True).returncode == 0) == valid
