"""`farkle run` and `farkle record`, on the real drivers."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial
from unittest import mock

import cv2
import numpy as np
import pytest

from hardware import display, gpio, systemd
from hardware.protocols import HardwareError
from scorer import screens
from scorer.box import devices, shutdown
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from scorer.store.games.archive import Archive
from scorer.view.view import Kind, View
from tests.support.devices import SpiBus, show, specced_picamera2, until
from tests.support.live import PATIENCE
from tests.support.mjpeg import camera_app
from tests.support.paths import ROOT
from tests.support.programs import needs
from tests.support.started import Started


def empty_tray():
    return next(FilmCamera().frames(Play().take()))[1]


@pytest.fixture
def pi(monkeypatch, tmp_path):
    """The real drivers on mock pins, a recording bus, a specced camera and a real notify socket."""
    pins = gpio.mock_pins()
    pins.close = lambda: None
    bus = SpiBus(pins.pin(9))
    _, _, request = specced_picamera2(monkeypatch)
    tray = empty_tray()
    show(request, lambda: time.sleep(1 / 15) or tray)
    monkeypatch.setattr(devices, "clickers", nullcontext)  # which would take the keyboard
    monkeypatch.setattr(gpio, "real_pins", lambda: pins)
    monkeypatch.setattr(devices, "open_display", partial(display.open_display, bus=bus))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0farkle-test-{os.getpid()}")
        listener.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@farkle-test-{os.getpid()}")
        (tmp_path / "s.toml").write_text("[voice]\nlevel = off")
        options = ("--settings", tmp_path / "s.toml", "--state-dir", tmp_path)
        yield mock.Mock(pins=pins, bus=bus, request=request, systemd=listener, options=options)


@contextmanager
def then_sigterm(script):
    """Runs the script beside the command, and then stops the command as systemd would."""

    def run():
        try:
            script()
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    with devices.on_signal(lambda: None), ThreadPoolExecutor() as pool:
        running = pool.submit(run)
        yield
        running.result()


def test_record_notifies_systemd_plays_and_stops_on_sigterm(pi, farkle, tmp_path):
    heard, play, shown, noise = [], Play(), [], np.random.default_rng(0)
    (tmp_path / "calibration.json").write_text('{"die_px": 32}')
    play.throw("111346")
    film = [frame for _, frame in FilmCamera().frames(play.take())]

    def next_frame():
        time.sleep(1 / 15)
        shown.append(film[min(max(len(shown) - 30, 0), len(film) - 1)])  # after the box's start
        return cv2.add(shown[-1], noise.integers(0, 3, shown[-1].shape, np.uint8))

    def stored():
        return Archive(tmp_path / "games.sqlite").summaries()

    def script():
        heard.extend(pi.systemd.recv(99) for _ in range(2))
        until(stored, PATIENCE)
        until(lambda: len(shown) > len(film) + 45, PATIENCE)
        pi.pins.pin(24).drive_low()
        pi.pins.pin(24).drive_high()
        until(lambda: stored()[0].scores["Player 1"], PATIENCE)

    show(pi.request, next_frame)
    with then_sigterm(script):
        assert farkle("record", tmp_path / "evening", *pi.options).status == 0
    assert heard == [b"READY=1", b"WATCHDOG=1"]
    until(lambda: pi.systemd.recv(99) == b"STOPPING=1")
    assert farkle("replay", tmp_path / "evening", "--json").json[0]["scores"]["Player 1"] == 1000


def test_a_wrong_setting_is_named_on_the_display(pi, farkle, tmp_path):
    (tmp_path / "s.toml").write_text("[buttons]\nroll = 24")
    with then_sigterm(lambda: pi.systemd.recv(999)):
        run = farkle("run", *pi.options)
    problem = "GPIO 24 is used by both buttons.roll and buttons.bank"
    assert (run.status, problem in run.err) == (1, True)
    shown = screens.draw(View(Kind.QUESTION, "Bad settings", problem), (320, 240))
    assert pi.bus.image(shown.size).tobytes() == shown.rotate(180).tobytes()


@needs("espeak-ng", "aplay")
def test_one_command_plays_in_a_browser_with_no_settings_file_and_no_pins(tmp_path):
    """ALSA's default device is a file here, so that the test makes no noise."""
    sound = tmp_path / "sound.wav"
    (tmp_path / ".asoundrc").write_text(
        f'pcm.!default {{ type file; slave.pcm null; file "{sound}"; format wav }}'
    )
    (tmp_path / "lgpio.py").write_text("raise SystemExit('GPIO was touched')")
    environment = os.environ | {"HOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    with camera_app(empty_tray()) as app:
        command = [sys.executable, "-m", "scorer", "run", "--display", "none", "--camera", app.url]
        command += ["--port", "0", "--state-dir", tmp_path]
        box = subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True
        )
        try:
            table = Started(re.sub(r"//[^:]+", "//127.0.0.1", box.stdout.readline()))
            until(lambda: table.ask("display")["page_open"])
            table.post("press", button="bank")  # skips set-up
            assert (tmp_path / "calibration.json").exists()
            table.post("enter-roll", faces=[1, 1, 1, 2, 3, 4])
            # A press just after a page has closed is taken for a double press, and ignored.
            until(lambda: table.post("press", button="bank")["players"][0]["score"])
            until(lambda: sound.exists() and sound.stat().st_size > 10_000)
        finally:
            box.send_signal(signal.SIGINT)
            status = box.wait(60)
    assert status == 0
    assert Archive(tmp_path / "games.sqlite").summaries()[0].scores["Player 1"] == 1000


@pytest.mark.parametrize(("stopping", "title"), [(True, "Goodbye"), (False, "Sorry")])
def test_a_shutdown_that_loses_its_answer_failed_only_if_nothing_stops(
    stopping, title, monkeypatch
):
    def power_off():
        raise HardwareError("cannot shut down: Connection reset by peer")

    monkeypatch.setattr(shutdown, "_STOPPED_WITHIN", 0.1)
    ((_, ask),) = shutdown.menu_items(power_off, lambda: stopping)
    assert ask().items[1][1]().title == title


def test_a_shutdown_that_stops_systemctl_itself_is_a_success(tmp_path, monkeypatch):
    systemctl = tmp_path / "systemctl"
    systemctl.touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    systemctl.write_text("#!/bin/sh\nkill -TERM $$")
    systemd.power_off()
    systemctl.write_text("#!/bin/sh\necho Access denied >&2; exit 1")
    with pytest.raises(HardwareError, match="Access denied"):
        systemd.power_off()
