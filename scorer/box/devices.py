"""`farkle run` and `farkle record`: the box on real devices."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from hardware import gpio, systemd
from hardware.display import open_display
from hardware.picamera import PiCamera
from hardware.protocols import Camera, Display, HardwareError, Supervisor
from hardware.speech import Espeak
from hardware.stream import Stream
from hardware.webcam import Webcam
from scorer.box.loop import Devices, MainLoop
from scorer.box.panel import Panel
from scorer.box.settings import BadSettings, Settings, load_settings
from scorer.core.errors import FarkleError
from scorer.store.recording import RecordingWriter
from scorer.store.state_dir import StateDir
from scorer.view.view import Kind, View

_SHOW_ERROR_FOR = 20.0  # seconds; then systemd starts us again, and the settings are read afresh


def camera_opener(settings: Settings) -> Callable[[], Camera] | None:
    if settings.camera == "none":
        return None
    if settings.camera == "stream":
        return partial(Stream, str(settings.camera_device))
    if settings.camera == "usb":
        return partial(Webcam, settings.camera_device)
    return partial(PiCamera, settings.mains_hz)


def run(
    path: Path | None,
    overrides: Mapping[str, Any],
    state: StateDir,
    record_to: Path | None = None,
) -> int:
    address = os.environ.get("NOTIFY_SOCKET")
    supervisor = systemd.Notifier(address) if address else None
    problem = None
    try:
        settings = load_settings(path, overrides)
    except BadSettings as error:
        settings, problem = error.usable, error
    pins = cache(gpio.real_pins)  # GPIO is opened only if something asks for a pin
    try:
        with ExitStack() as stack:
            display = None
            if board := settings.board:
                factory = pins() if board.pins() else None
                display = stack.enter_context(closing(open_display(board, factory)))
            if problem:
                cause = problem.problems[0].split("; valid")[0]
                _complain(display, "Bad settings", cause, supervisor)
                raise problem
            try:
                loop = _assemble(settings, state, display, pins, stack)
            except HardwareError as error:
                _complain(display, "Cannot start", str(error), supervisor)
                raise
            if record_to:
                _record(loop, record_to)
            with on_signal(loop.stop):
                return loop.run(supervisor)
    except HardwareError as error:
        raise problem or FarkleError(str(error)) from None


def _assemble(
    settings: Settings,
    state: StateDir,
    display: Display | None,
    pins: Callable[[], Any],
    stack: ExitStack,
) -> MainLoop:
    buzzer = None
    if settings.buzzer is not None:
        buzzer = stack.enter_context(closing(gpio.GpioBuzzer(settings.buzzer, pins())))
    speaker = stack.enter_context(closing(Espeak(settings.voice_device)))
    # Run by hand with no panel, this is somebody's own computer: not ours to switch off.
    dedicated = display is not None or "NOTIFY_SOCKET" in os.environ
    power_off = systemd.power_off if dedicated else None
    devices = Devices(display, camera_opener(settings), buzzer, speaker, power_off)
    loop = MainLoop(settings, state, devices)
    if settings.buttons:
        for name in stack.enter_context(gpio.buttons(settings.buttons, pins(), loop.on_button)):
            loop.keeper.console.jam(name, loop.clock())
    return loop


def _record(loop: MainLoop, folder: Path) -> None:
    if not (loop.camera and loop.set_up):
        raise FarkleError('nothing to record: camera.kind is "none"')
    loop.set_up.put_off()  # a recording is of play, not of setting up
    writer = RecordingWriter(folder, loop.camera.calibration, loop.keeper.saved())
    loop.recorder.whole_evening = writer


@contextmanager
def on_signal(stop: Callable[[], None]) -> Iterator[None]:
    signals = (signal.SIGTERM, signal.SIGINT)
    before = [signal.signal(number, lambda *_: stop()) for number in signals]
    try:
        yield
    finally:
        for number, handler in zip(signals, before, strict=True):
            signal.signal(number, handler)


def _complain(
    display: Display | None, title: str, text: str, supervisor: Supervisor | None
) -> None:
    """Under systemd nobody sees standard error, and exiting would put out the backlight."""
    if display:
        Panel(display).show(View(Kind.QUESTION, title, text), 0)
    if supervisor:
        stopped = threading.Event()
        with on_signal(stopped.set):
            supervisor.notify(f"READY=1\nSTATUS={title}: {text}")
            stopped.wait(_SHOW_ERROR_FOR)
