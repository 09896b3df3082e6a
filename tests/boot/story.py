"""The life of one box, from a fresh card to an upgrade. Each step starts where the last ended."""

import json
import shutil
import socket
import sys
from pathlib import Path

from hardware.boards import BOARDS
from systemd.prepare_card import FOLDER, LOG, SOURCE
from tests.boot import wifi
from tests.boot.machine import output_of, until
from tests.boot.rig import SOCKET
from tests.support import clickers, imager
from tests.support.paths import ROOT

RELEASE = "68faa21"
_LONGEST_INSTALL = 1800  # seconds
_SETTINGS, _CONFIG = "/etc/farkle/settings.toml", "/boot/firmware/config.txt"
_CALIBRATION, _SPEECH = "/var/lib/farkle/calibration.json", "/var/lib/farkle/speech.raw"
_INPUT = "/srv/input"
_HOUSE_SETTINGS = """[display]
model = "waveshare-1.3"
[game]
players = ["Ann", "Zoë", "Cy"]
"""


def stand_in_for_the_hardware(machine, rig):
    machine.path("/srv/new").mkdir()
    output_of("cp", "--recursive", *(ROOT / name for name in SOURCE), machine.path("/srv/new"))
    for stand_in in (Path(__file__).with_name("stand_ins.py"), clickers.__file__):
        shutil.copy(stand_in, machine.path("/srv"))
    machine.path(_INPUT).mkdir()
    machine.write(
        "/etc/systemd/system/farkle.service.d/stand-ins.conf",
        "[Service]\nExecStart=\n"
        f"ExecStart=/opt/farkle/current/bin/python /srv/stand_ins.py {SOCKET} {_INPUT} run\n",
    )
    machine.write(
        "/etc/asound.conf", f'pcm.!default {{ type file slave.pcm null file "{_SPEECH}" }}'
    )


def install_from_a_terminal(machine, rig):
    machine.boot()
    machine.run("/srv/new/systemd/install.sh")
    assert "1,000" in machine.run("farkle", "score", "111234")
    machine.switch_off()


def prepare_a_card(machine, rig):
    machine.add_cloud_init()
    imager.write_card(machine.path("/boot/firmware"))
    _prepare_card(machine, "--mains-hz=60")


def install_at_first_boot_with_a_late_network(machine, rig):
    card, no_network = machine.path("/boot/firmware"), "/etc/apt/apt.conf.d/zz-no-network"

    def log():
        return (card / LOG).read_text() if (card / LOG).exists() else ""

    with socket.socket() as dead_end:  # it never listens, so apt's connections are refused
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        machine.write(no_network, f'Acquire::http::Proxy "{proxy}";\n')
        machine.boot()
        until("the log to name the fault", lambda: "failed" in log() and "refused" in log())
        machine.path(no_network).unlink()
    assert machine.path(imager.IMAGERS_STEP).exists()
    until("a reboot", lambda: not machine.is_on, _LONGEST_INSTALL)
    assert machine.asked_to_reboot and log().startswith("The Farkle scorer is installed."), log()
    assert not (card / FOLDER).exists()
    assert "\nmains_hz = 60" in machine.path(_SETTINGS).read_text()
    assert f"\n{imager.USER}:" in machine.path("/etc/passwd").read_text()
    assert machine.path("/etc/hostname").read_text().strip() == imager.HOST


def boot_with_no_network_and_a_late_camera(machine, rig):
    rig.camera_plugged_in = False
    machine.boot(online=False)
    rig.expect("No camera", lambda view: view.warning.startswith("No camera"))
    assert (machine.unit("ActiveState"), machine.unit("NRestarts")) == ("active", "0")
    rig.camera_plugged_in = True


def go_through_set_up(machine, rig):
    rig.expect("the live view", lambda view: view.kind == "picture")
    rig.play.throw("123456")
    rig.film()
    while not machine.path(_CALIBRATION).exists():
        page = rig.choose("Next", "Yes", "Finish").title
        rig.expect(f"the page after {page}", lambda view, page=page: view.title != page)
    if rig.expect("a page", lambda view: view.bank == "Skip" or view.scores).bank == "Skip":
        rig.press("bank")  # Test my dice
    rig.film()  # set-up's dice still lie there, and must not be taken for a throw
    rig.expect("the game", lambda view: view.kind == "ready")
    calibration = json.loads(machine.path(_CALIBRATION).read_text())
    assert 38 < calibration["die_px"] < 50 and calibration["focus"] == 3.3, calibration
    assert calibration["tray"][0] > 0.05, f"the table was taken for the tray: {calibration}"


def score_a_turn_from_frames(machine, rig):
    _throw(rig, "111346", total=1000)
    rig.press("bank")
    _expect_scores(rig, {"Player 1": 1000, "Player 2": 0})
    speech = machine.path(_SPEECH)
    until("the box to speak", lambda: speech.exists() and any(speech.read_bytes()))


def resume_after_a_kill(machine, rig):
    _throw(rig, "555234", total=500)
    machine.run("systemctl", "kill", "--kill-whom=main", "--signal=KILL", "farkle")
    rig.views.clear()
    _expect_roll(rig, "555234", total=500)
    _expect_scores(rig, {"Player 1": 1000, "Player 2": 0})
    assert machine.unit("NRestarts") == "1"


def resume_after_a_hang(machine, rig):
    rig.bus_hangs = True
    rig.views.clear()
    rig.press("roll", held=True)
    _expect_roll(rig, "555234", total=500)
    assert "Watchdog timeout" in machine.journal() and machine.unit("NRestarts") == "2"


def bank_with_a_clicker(machine, rig):
    presenter = clickers.Node(machine.path(f"{_INPUT}/event0"), "presenter")
    machine.run("sh", "-c", f"chgrp input {_INPUT}/event0 && chmod 660 {_INPUT}/event0")  # as udev
    until("the box to grab the clicker", lambda: presenter.grabbed)
    presenter.send("PAGEDOWN", 1, 0)
    _expect_scores(rig, {"Player 1": 1000, "Player 2": 500})
    presenter.unplug()


def shut_down_from_the_menu(machine, rig):
    rig.menu("More", "Shut down")
    rig.choose("Shut down")
    until("the power to go off", lambda: not machine.is_on)
    titles = [view.title for view in rig.views]
    assert "Sorry" not in titles and titles[-1] == "Stopped", titles


def find_the_game_and_the_log_after_a_power_cycle(machine, rig):
    rig.views.clear()
    machine.boot()
    _expect_scores(rig, {"Player 1": 1000, "Player 2": 500})
    log = machine.journal("--boot=-1")
    after_the_hang = log.rpartition("Started farkle")[2]
    assert "Watchdog timeout" in log and "Traceback" not in log
    assert "Deactivated successfully" in after_the_hang, after_the_hang


def upgrade_from_the_card(machine, rig):
    machine.switch_off()
    _prepare_card(machine)
    machine.boot()
    until("a reboot", lambda: not machine.is_on, _LONGEST_INSTALL)
    rig.views.clear()
    machine.boot()
    _expect_scores(rig, {"Player 1": 1000, "Player 2": 500})
    assert machine.path("/opt/farkle/current").readlink().name == "venv-b"
    assert "\nmains_hz = 60" in machine.path(_SETTINGS).read_text()


def uninstall(machine, rig):
    machine.run("/srv/new/systemd/install.sh", "--uninstall", "--purge")
    search = "find", "/etc", "/opt", "/usr/local", "/var/lib", "-name", "*farkle*"
    assert machine.run(*search).split() == ["/etc/systemd/system/farkle.service.d"]  # this test's
    assert "farkle" not in machine.path(_CONFIG).read_text()
    assert not machine.path("/usr/sbin/comitup").exists(), "it would raise an open hotspot"


def begin_a_game_on_the_first_release(machine, rig):
    output_of("git", "-C", ROOT, "archive", f"--output={machine.path('/srv/old.tar')}", RELEASE)
    machine.run("tar", "--extract", "--one-top-level=/srv/old", "--file=/srv/old.tar")
    machine.write(_SETTINGS, _HOUSE_SETTINGS)
    machine.run("/srv/old/systemd/install.sh")
    rig.buttons = BOARDS["waveshare-1.3"].buttons
    rig.play.lift()
    rig.views.clear()
    machine.run("systemctl", "start", "farkle")
    go_through_set_up(machine, rig)
    rig.menu("Advice", "Off")
    _throw(rig, "111346", total=1000)
    rig.press("bank")
    _throw(rig, "666234", total=600)


def upgrade_in_the_middle_of_a_turn(machine, rig):
    kept = {name: machine.path(name).read_bytes() for name in (_SETTINGS, _CONFIG, _CALIBRATION)}
    old_process = machine.unit("MainPID")
    machine.run("/srv/new/systemd/install.sh")
    until("a restart", lambda: machine.unit("MainPID") not in (old_process, "0"))
    rig.expect("the new version", lambda view: hasattr(view, "headline"))
    _expect_roll(rig, "666234", total=600)
    rig.press("bank")
    _throw(rig, "555234", total=500)
    rig.press("bank")
    _expect_scores(rig, {"Ann": 1000, "Zoë": 600, "Cy": 500})
    rig.menu("More")
    rig.expect("the advice still off", lambda view: "Advice: off" in view.items)
    assert {name: machine.path(name).read_bytes() for name in kept} == kept
    assert "audio" in machine.run("id", "farkle")


_PLAY = (
    boot_with_no_network_and_a_late_camera,
    go_through_set_up,
    score_a_turn_from_frames,
    resume_after_a_kill,
    resume_after_a_hang,
    bank_with_a_clicker,
    *wifi.STEPS,
    shut_down_from_the_menu,
    find_the_game_and_the_log_after_a_power_cycle,
)
_UPGRADE = uninstall, begin_a_game_on_the_first_release, upgrade_in_the_middle_of_a_turn
_STAND_INS = stand_in_for_the_hardware, wifi.stand_in_for_the_radio
STORIES = {  # Raspberry Pi OS has had cloud-init since Trixie
    "bookworm": (*_STAND_INS, install_from_a_terminal, *_PLAY, *_UPGRADE),
    "trixie": (
        *_STAND_INS,
        prepare_a_card,
        install_at_first_boot_with_a_late_network,
        *_PLAY,
        upgrade_from_the_card,
        *_UPGRADE,
    ),
}


def _prepare_card(machine, *options):
    """With none of this project's libraries, as on a laptop that has only Python."""
    script = ROOT / "systemd/prepare_card.py"
    output_of(sys.executable, "-I", "-S", script, machine.path("/boot/firmware"), *options)


def _throw(rig, faces, total):
    rig.clear_the_tray()
    rig.play.throw(faces)
    rig.film()
    _expect_roll(rig, faces, total)


def _expect_roll(rig, faces, total):
    roll = sorted(map(int, faces)), total
    rig.expect(f"{faces} for {total}", lambda view: (sorted(view.dice), view.total) == roll)


def _expect_scores(rig, scores):
    rig.expect(scores, lambda view: {row["name"]: row["score"] for row in view.scores} == scores)
