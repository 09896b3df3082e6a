"""The command that prepares a card, and the script that it leaves there for the Pi."""

import io
import os
import shutil
import subprocess
import tarfile

import pytest

from hardware.boards import BOARDS
from systemd import prepare_card
from tests.support.imager import files_on, write_card


@pytest.fixture
def card(tmp_path):
    write_card(tmp_path / "bootfs")
    return tmp_path / "bootfs"


@pytest.fixture
def small_source(monkeypatch):
    monkeypatch.setattr(prepare_card, "SOURCE", ("systemd",))


def prepare(card, *options):
    return prepare_card.main([str(card), *map(str, options)])


def test_it_adds_the_program_and_changes_nothing_of_imagers(card, capsys):
    before = files_on(card)
    assert prepare(card, "--display", "SH1106", "--mains-hz", "60") == 0
    after = files_on(card)
    assert {name: after[name] for name in before} == before
    assert after["farkle-install/options"].split() == b"--display sh1106 --mains-hz 60".split()
    with tarfile.open(card / "farkle-install/source.tar.gz") as archive:
        names = archive.getnames()
    assert {"pyproject.toml", "systemd/install.sh", "vision/weights/face.onnx"} <= set(names)
    assert [name for name in names if name.endswith(".pyc")] == []
    assert "network cable" not in capsys.readouterr().out


def test_a_second_run_replaces_the_first(card, small_source, tmp_path, capsys):
    (tmp_path / "mine.toml").write_bytes(b"\xef\xbb\xbf[game]\r\ncoach = 'off'\r\n")
    prepare(card, "--settings", tmp_path / "mine.toml")
    assert files_on(card)["farkle-install/settings.toml"] == b"[game]\ncoach = 'off'\n"
    (card / "network-config").write_text("#network:\n#  wifis:\n")
    assert prepare(card) == 0
    assert "farkle-install/settings.toml" not in files_on(card)
    assert "Imager 2.0 or later" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (shutil.rmtree, "put it in again"),
        (lambda card: (card / "cmdline.txt").unlink(), "not the boot partition"),
        (lambda card: (card / "kernel7.img").touch(), "32-bit"),
        (lambda card: (card / "user-data").unlink(), "no cloud-init"),
        (lambda card: (card / "vendor-data").write_text("#cloud-config"), "of its own"),
    ],
)
def test_an_unsuitable_card_is_left_alone(card, capsys, spoil, cause):
    spoil(card)
    before = files_on(card)
    assert (prepare(card), files_on(card)) == (1, before)
    assert cause in capsys.readouterr().err


def test_missing_settings_leave_the_card_alone(card, small_source, capsys):
    before = files_on(card)
    assert (prepare(card, "--settings", card / "nowhere.toml"), files_on(card)) == (1, before)
    assert "nowhere.toml" in capsys.readouterr().err


def test_it_offers_every_display():
    assert sorted(prepare_card.displays()) == sorted(BOARDS)


def test_a_windows_checkout_gives_scripts_that_linux_can_run(card, small_source, monkeypatch):
    checkout = card.parent / "systemd"
    checkout.mkdir()
    for path in prepare_card.HERE.glob("*.*"):
        (checkout / path.name).write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.setattr(prepare_card, "HERE", checkout)
    assert prepare(card) == 0
    with tarfile.open(card / "farkle-install/source.tar.gz") as archive:
        installer = archive.extractfile("systemd/install.sh").read()
    made = files_on(card)
    assert b"\r" not in installer + made["vendor-data"] + made["farkle-install/first-boot.sh"]


def first_boot(card, failures):
    """With an installer that fails so many times. Returns the system's commands that were run."""
    tools = card.parent / "bin"
    tools.mkdir(exist_ok=True)
    (tools / "commands").write_text("")
    for name in ("cloud-init", "dpkg", "systemctl"):
        (tools / name).write_text(f'#!/bin/sh\necho {name} "$@" >>"{tools}/commands"\n')
        (tools / name).chmod(0o755)
    installer = (
        f'echo install "$@" >>"{tools}/commands"\n'
        f'[ "$(grep -c ^install "{tools}/commands")" -gt {failures} ] || ! echo No route >&2\n'
    ).encode()
    with tarfile.open(card / "farkle-install/source.tar.gz", "w:gz") as archive:
        entry = tarfile.TarInfo("systemd/install.sh")
        entry.size = len(installer)
        archive.addfile(entry, io.BytesIO(installer))
    variables = {"PATH": f"{tools}:{os.environ['PATH']}", "TRIES": "3", "PAUSE": "0"}
    subprocess.run(["bash", card / "farkle-install/first-boot.sh"], env=variables)
    return (tools / "commands").read_text().splitlines()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="the first boot is for Linux")
def test_the_first_boot_retries_says_why_it_failed_and_can_succeed_at_the_next(card, small_source):
    prepare(card, "--mains-hz", "60")
    commands = first_boot(card, failures=3)
    assert (commands.count("install --mains-hz 60"), "systemctl reboot" in commands) == (3, False)
    log = (card / "farkle-log.txt").read_text().splitlines()
    assert ("failed, on try 3 of 3" in log[0], log[-1]) == (True, "No route")
    assert first_boot(card, failures=1)[-1] == "systemctl reboot"
    assert (card / "farkle-log.txt").read_text().startswith("The Farkle scorer is installed.")
    assert not (card / "farkle-install").exists()
