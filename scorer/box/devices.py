"""`farkle run`, `record` and `start`: the box on real devices."""

import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from hardware import gpio, systemd
from hardware.clickers import clickers
from hardware.display import open_display
from hardware.protocols import Display, HardwareError, Supervisor
from hardware.speech import Espeak
from scorer.box.camera.sources import camera_opener
from scorer.box.launcher import Launcher
from scorer.box.loop import Devices, MainLoop
from scorer.box.outputs.panel import Panel
from scorer.box.settings.preferences import Preferences
from scorer.box.settings.settings import (
    BadSettings,
    Settings,
    for_a_computer,
    is_plain_computer,
    load_settings,
)
from scorer.box.wifi import Wifi
from scorer.core.errors import FarkleError
from scorer.core.words import tr
from scorer.store.recordings.recording import RecordingWriter
from scorer.store.state_dir import StateDir
from scorer.view.faults import disk_trouble
from scorer.view.view import Kind, View

_ANSWERS_IN = 3.0  # seconds
_SHOW_ERROR_FOR = 20.0  # seconds; then systemd starts us again, and the settings are read afresh


def run(
    path: Path | None,
    overrides: Mapping[str, Any],
    state: StateDir,
    language: str | None = None,
    record_to: Path | None = None,
) -> int:
    address = os.environ.get("NOTIFY_SOCKET")
    supervisor = systemd.Notifier(address) if address else None
    problem = None
    try:
        settings = load_settings(path, overrides)
    except BadSettings as error:
        settings, problem = error.usable, error
    if is_plain_computer(path) and not problem:
        if settings.board:
            raise FarkleError("this is not a Raspberry Pi; to play on it, run: farkle start")
        settings = for_a_computer(settings)
    pins = cache(gpio.real_pins)  # GPIO is opened only if something asks for a pin
    try:
        with ExitStack() as stack:
            display = None
            if board := settings.board:
                factory = pins() if board.pins() else None
                display = stack.enter_context(closing(open_display(board, factory)))
            if problem:
                cause = problem.problems[0].split("; valid")[0]
                _complain(display, tr("Bad settings"), cause, supervisor)
                raise problem
            try:
                preferences = _preferences(overrides, settings, state, language)
                loop = _assemble(settings, state, preferences, display, pins, stack)
            except HardwareError as error:
                _complain(display, tr("Cannot start"), str(error), supervisor)
                raise
            if record_to:
                record(loop, record_to)
            with on_signal(loop.stop):
                return loop.run(supervisor)
    except HardwareError as error:
        raise problem or FarkleError(str(error)) from None


def start(
    path: Path | None,
    overrides: Mapping[str, Any],
    state: StateDir,
    language: str | None,
    open_browser: bool,
) -> int:
    """A game on this computer, which begins with the welcome."""
    settings = for_a_computer(load_settings(path, {**overrides, "display.model": "none"}))
    secret = Preferences(state, settings).secret
    if _is_running(_own_host(settings), settings.port, secret):
        url = _first_page(settings, settings.port, secret)
        print(f"The scorer is running already. To play, open {url}")
        if open_browser:
            webbrowser.open(url)
        return 0
    preferences = _preferences(overrides, settings, state, language)
    loop = MainLoop(settings, state, Devices(open_camera=camera_opener(settings)), preferences)
    assert loop.pairing
    loop.pairing.first_page = "welcome"
    loop.pairing.launcher = Launcher(state, path, overrides.get("phone.port"), loop.stop)

    def show_welcome() -> None:
        assert loop.pages.server
        url = _first_page(settings, loop.pages.server.port, preferences.secret)
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    if open_browser:
        loop.call(show_welcome)
    with on_signal(loop.stop):
        return loop.run()


def _own_host(settings: Settings) -> str:
    """The loopback address stays the same on every network, or on none."""
    return "127.0.0.1" if settings.address == "0.0.0.0" else settings.address


def _first_page(settings: Settings, port: int, secret: str) -> str:
    """In public, strangers touch this computer's screen, so it must not get the owner's secret."""
    from scorer.web.access import screen_secret  # only a box that serves pays to load aiohttp

    page = f"display#{screen_secret(secret)}" if settings.public else f"welcome#{secret}"
    return f"http://{_own_host(settings)}:{port}/{page}"


def _is_running(host: str, port: int, secret: str) -> bool:
    """Whether this same scorer has the port. Only what asks for the secret is shown it."""

    def answer(headers: dict[str, str]) -> int:
        with closing(HTTPConnection(host, port, timeout=_ANSWERS_IN)) as link:
            link.request("GET", "/api/paired", headers=headers)
            return link.getresponse().status

    if not (port and secret):
        return False
    try:
        return answer({}) == 401 and answer({"Authorization": f"Bearer {secret}"}) == 200
    except (OSError, HTTPException):
        return False


def _preferences(
    overrides: Mapping[str, Any], settings: Settings, state: StateDir, language: str | None
) -> Preferences:
    """The flags win over what was once chosen, even where that cannot be stored."""
    preferences = Preferences(state, settings)
    if "camera.kind" in overrides and preferences.camera != settings.camera_source:
        preferences.camera = settings.camera_source
    if language:
        preferences.language = language
    return preferences


def _assemble(
    settings: Settings,
    state: StateDir,
    preferences: Preferences,
    display: Display | None,
    pins: Callable[[], Any],
    stack: ExitStack,
) -> MainLoop:
    buzzer = None
    if settings.buzzer is not None:
        buzzer = stack.enter_context(closing(gpio.GpioBuzzer(settings.buzzer, pins())))
    speaker = None  # ALSA is Linux's; elsewhere the browser speaks
    if sys.platform == "linux":
        speaker = stack.enter_context(closing(Espeak(settings.voice_device)))
    # Run by hand with no panel, this is somebody's own computer: not ours to switch off.
    dedicated = display is not None or "NOTIFY_SOCKET" in os.environ
    power_off = systemd.power_off if dedicated else None
    devices = Devices(display, camera_opener(settings), buzzer, speaker, power_off)
    loop = MainLoop(settings, state, devices, preferences)
    if loop.pairing:
        loop.pairing.wifi = Wifi.installed()
    if "NOTIFY_SOCKET" in os.environ:  # by hand, on a desktop, it would take the user's keyboard
        stack.enter_context(clickers(loop.on_button))
    if settings.buttons:
        for name in stack.enter_context(gpio.buttons(settings.buttons, pins(), loop.on_button)):
            loop.keeper.console.jam(name, loop.clock())
    return loop


def record(loop: MainLoop, folder: Path) -> None:
    if not (loop.camera and loop.set_up):
        raise FarkleError('nothing to record: camera.kind is "none"')
    loop.set_up.put_off()  # a recording is of play, not of setting up
    try:
        writer = RecordingWriter(folder, loop.camera.calibration, loop.keeper.stored())
    except OSError as error:
        raise FarkleError(f"{folder}: {disk_trouble(error)}") from None
    loop.recorder.whole_evening = writer
    loop.keeper.outputs.append(loop.recorder)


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
