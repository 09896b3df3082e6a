"""`farkle run` and `farkle record`: the appliance on real devices."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from hardware import gpio, systemd
from hardware.display import LumaDisplay
from hardware.picamera import PiCamera
from hardware.protocols import Camera, HardwareError, Supervisor
from hardware.webcam import Webcam
from scorer.box.appliance import Appliance
from scorer.box.panel import Panel
from scorer.box.settings import BadSettings, Settings, load_settings
from scorer.core.errors import FarkleError
from scorer.store.recording import RecordingWriter
from scorer.store.state_dir import StateDir
from scorer.table.view import Kind, View

_SHOW_ERROR_FOR = 20.0  # seconds; then systemd starts us again, and the settings are read afresh


def camera_opener(settings: Settings) -> Callable[[], Camera] | None:
    if settings.camera == "none":
        return None
    if settings.camera == "usb":
        return partial(Webcam, settings.webcam)
    return partial(PiCamera, settings.mains_hz)


def run(path: Path | None, state: StateDir, record_to: Path | None = None) -> int:
    address = os.environ.get("NOTIFY_SOCKET")
    supervisor = systemd.Notifier(address) if address else None
    settings, problem = Settings(), None
    try:
        settings = load_settings(path)
    except BadSettings as error:
        settings, problem = error.usable, error
    try:
        pins = gpio.real_pins()
        with closing(LumaDisplay(settings.board, pins)) as display:
            screen = partial(Panel, display, dim_after=settings.dim_after)
            if problem:
                _complain(
                    screen(), "Bad settings", problem.problems[0].split("; valid")[0], supervisor
                )
                raise problem
            try:
                return _play(settings, state, pins, screen, supervisor, record_to)
            except HardwareError as error:
                _complain(screen(), "Cannot start", str(error), supervisor)
                raise
    except HardwareError as error:
        raise problem or FarkleError(str(error)) from None


def _play(
    settings: Settings,
    state: StateDir,
    pins: Any,
    screen: Callable[..., Panel],
    supervisor: Supervisor | None,
    record_to: Path | None,
) -> int:
    with ExitStack() as stack:
        buzzer = None
        if settings.buzzer is not None:
            buzzer = stack.enter_context(closing(gpio.GpioBuzzer(settings.buzzer, pins)))
        box = Appliance(settings, state, screen(buzzer), camera_opener(settings), systemd.power_off)
        if record_to and box.eye:
            box.console.page = None  # a recording is of play, not of setting up
            box.recorder = RecordingWriter(record_to, box.eye.calibration, box.saved())
        elif record_to:
            raise FarkleError('nothing to record: camera.kind is "none"')
        for name in stack.enter_context(gpio.buttons(settings.buttons, pins, box.on_button)):
            box.console.jam(name, time.monotonic())
        with on_signal(box.stop):
            return box.run(supervisor)


@contextmanager
def on_signal(stop: Callable[[], None]) -> Iterator[None]:
    signals = (signal.SIGTERM, signal.SIGINT)
    before = [signal.signal(number, lambda *_: stop()) for number in signals]
    try:
        yield
    finally:
        for number, handler in zip(signals, before, strict=True):
            signal.signal(number, handler)


def _complain(screen: Panel, title: str, text: str, supervisor: Supervisor | None) -> None:
    """Under systemd nobody sees standard error, and exiting would put out the backlight."""
    screen.show(View(Kind.QUESTION, title, text), 0)
    if supervisor:
        stopped = threading.Event()
        with on_signal(stopped.set):
            supervisor.notify(f"READY=1\nSTATUS={title}: {text}")
            stopped.wait(_SHOW_ERROR_FOR)
