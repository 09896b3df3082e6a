"""`farkle doctor`, on the real drivers with mock pins, a recording bus and a specced camera."""

import os
import time
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

from hardware import display, framebuffer, gpio
from scorer.box import doctor
from scorer.box.camera import sample
from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import Settings
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.store.games.journal import Journal
from scorer.store.state_dir import StateDir
from tests.support.devices import I2cBus, SpiBus
from tests.support.mjpeg import camera_app
from tests.support.sensor import Sensor

FELT = np.full((180, 320, 3), (60, 95, 25), np.uint8)
NODES = ["gpiochip0", "spidev0.0", "spidev0.1", "i2c-1", "video0", "media0", "dma_heap/system"]


@pytest.fixture
def box(monkeypatch, tmp_path, farkle):
    """A sound box. `examine` takes the text of its settings, and returns the checks by name."""
    devices, programs, pins = tmp_path / "dev", tmp_path / "bin", gpio.mock_pins()
    pins.close = lambda: None
    (devices / "dma_heap").mkdir(parents=True)
    for node in NODES:
        (devices / node).touch()

    def program(name, script):
        programs.mkdir(exist_ok=True)
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)

    def examine(settings=""):
        (tmp_path / "s.toml").write_text(settings)
        run = farkle("doctor", "--json", "--settings", tmp_path / "s.toml", "--state-dir", tmp_path)
        checks = {check["name"]: SimpleNamespace(**check) for check in run.json}
        assert run.status == bool(failed(checks))
        return checks

    def wire(bus):
        monkeypatch.setattr(doctor, "open_display", partial(display.open_display, bus=bus))
        return bus

    program("vcgencmd", "echo throttled=0x0")
    program("espeak-ng", "/bin/cat")
    program("aplay", f"/bin/cat > {tmp_path}/heard")
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setattr(gpio, "real_pins", lambda: pins)
    for name, value in {"_DEVICES": devices, "_CARD_SECONDS": 0}.items():
        monkeypatch.setattr(doctor, name, value)
    monkeypatch.setattr(doctor, "play_sample", lambda: sample.Outcome(True, 15))
    monkeypatch.setattr(doctor, "_SETTLING_FRAMES", 5)
    wire(SpiBus(pins.pin(9)))
    sensor = Sensor(monkeypatch, FELT)
    sensor.source = lambda: time.sleep(0.01) or FELT
    return SimpleNamespace(**locals())


def failed(checks):
    return {name for name, check in checks.items() if not check.ok}


def test_a_sound_box_passes_and_speaks(box, tmp_path):
    checks = box.examine()
    assert (failed(checks), len(checks)) == (set(), 11)
    assert (tmp_path / "heard").read_text() == "The speaker works"


def test_the_built_in_film_is_read_right_and_a_slow_board_is_told_its_pace(box, monkeypatch):
    assert sample.play_sample().read_right
    monkeypatch.setattr(doctor, "play_sample", lambda: sample.Outcome(True, 4))
    check = box.examine()["reader"]
    assert (check.ok, check.detail) == (False, "4 frames a second while dice fly is too slow")


@pytest.mark.parametrize(("network", "ok"), [("Home", True), ("", False)])
def test_a_box_whose_radio_is_blocked_is_told_to_set_its_country(box, monkeypatch, network, ok):
    wifi = SimpleNamespace(hotspot=False, network=lambda: network)
    monkeypatch.setattr(doctor.Wifi, "installed", lambda: wifi)
    check = box.examine()["wifi"]
    assert (check.ok, "country" in check.fix) == (ok, not ok)


def test_each_fault_fails_its_own_check_with_its_own_fix(box):
    box.program("vcgencmd", "echo throttled=0x50000")
    box.program("aplay", "echo 'audio open error: No such device' >&2; exit 1")
    box.sensor.light = 1e-6
    checks = box.examine()
    assert failed(checks) == {"power", "speaker", "camera"}
    assert checks["power"].detail == "under-voltage since boot, throttled since boot"
    assert "power supply" in checks["power"].fix
    assert "voice.device" in checks["speaker"].fix
    assert checks["camera"].fix == "Too dark: add a lamp."
    assert box.examine('[voice]\nlevel = "off"')["speaker"].ok


@pytest.mark.parametrize(
    ("node", "fix"), [("spidev0.1", "installer"), ("video0", "ribbon"), ("gpiochip0", "not a Pi")]
)
def test_a_missing_device_is_not_blamed_on_groups(box, node, fix):
    (box.devices / node).unlink()
    check = box.examine()["permissions"]
    assert (check.ok, fix in check.fix, "usermod" in check.fix) == (False, True, False)


def test_a_closed_device_names_the_group_to_join(box, monkeypatch):
    access = os.access
    monkeypatch.setattr(os, "access", lambda p, mode: "spidev" not in str(p) and access(p, mode))
    monkeypatch.setattr("pathlib.Path.group", lambda _: "spi")
    assert box.examine()["permissions"].fix.startswith("sudo usermod -aG spi ")


def test_a_laptop_with_a_stream_needs_no_pi(box, monkeypatch):
    monkeypatch.setattr(doctor, "_DEVICES", box.devices / "nothing")
    monkeypatch.delattr(gpio, "real_pins")
    (box.programs / "vcgencmd").unlink()
    with camera_app(FELT) as app:
        settings = f'[display]\nmodel = "none"\n[camera]\nkind = "stream"\ndevice = "{app.url}"'
        checks = box.examine(settings)
    assert (failed(checks), checks["camera"].detail) == (set(), "320x180")
    checks = box.examine(settings)
    assert (failed(checks), "camera app" in checks["camera"].fix) == ({"camera"}, True)


@pytest.mark.parametrize("model", ["ili9488", "sh1106"])
def test_other_displays_get_the_test_card(box, model):
    bus = box.wire(I2cBus() if model == "sh1106" else SpiBus(box.pins.pin(25)))
    assert failed(box.examine(f'[display]\nmodel = "{model}"')) == set()
    assert any(bus.data if model == "sh1106" else bus.written[0x2C])


def test_a_framebuffer_that_is_not_there(box, monkeypatch):
    monkeypatch.setattr(framebuffer, "SYSFS", box.devices)
    checks = box.examine('[display]\nmodel = "framebuffer"\ndevice = "/dev/fb31"')
    assert failed(checks) == {"permissions", "display"}
    assert "Connect the screen" in checks["permissions"].fix


def test_damaged_files_are_all_named_and_left_alone(box, tmp_path):
    games = tmp_path / "games.sqlite"
    journal = Journal(games)
    journal.save(Saved(History.begin(["Ann"], Rules())))
    journal.close()
    damaged = games.read_bytes().replace(b"CREATE TABLE", b"CREATE T\xc1BLE")
    games.write_bytes(damaged)
    (tmp_path / "calibration.json").write_text('{"floor_level": 0}')
    checks = box.examine()
    assert (failed(checks), games.read_bytes()) == ({"stored"}, damaged)
    assert "damaged" in checks["stored"].detail
    assert "floor_level must be" in checks["stored"].detail


def test_a_laptop_is_sound_as_it_comes_and_is_never_told_to_mend_a_pi(box, farkle, monkeypatch):
    monkeypatch.setattr("scorer.box.settings.settings.is_pi", lambda: False)
    monkeypatch.setattr("scorer.box.settings.settings.USUAL_PATH", box.devices / "absent.toml")
    for program in box.programs.iterdir():
        program.unlink()
    state = box.tmp_path / "laptop"
    assert farkle("doctor", "--state-dir", state).status == 0
    Preferences(StateDir(state), Settings(camera="none")).camera = "/dev/no-such-webcam"
    run = farkle("doctor", "--state-dir", state)
    assert (run.status, "For the webcam" in run.out) == (1, True)
    assert not any(word in run.out for word in ("ribbon", "systemctl", "installer"))
    assert "farkle start" in farkle("run", "--state-dir", state).err
