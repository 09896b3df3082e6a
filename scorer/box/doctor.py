"""`farkle doctor`: checks each part of the box or computer, and gives each failure's fix."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path

import cv2

from hardware import gpio
from hardware.display import open_display
from hardware.protocols import FPS, HardwareError
from hardware.speech import Espeak
from hardware.webcam import WEBCAM_FIX
from scorer import screens
from scorer.box.camera.cameras import as_chosen
from scorer.box.camera.pace import TOO_SLOW
from scorer.box.camera.sample import play_sample
from scorer.box.camera.sources import camera_opener
from scorer.box.camera.tray_camera import hold_still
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
from scorer.store.games.archive import Archive
from scorer.store.state_dir import StateDir
from scorer.view.view import Kind, View
from scorer.web.addresses import own_addresses
from vision.calibrate.calibration import Calibration
from vision.calibrate.survey import survey

_DEVICES = Path("/dev")
_BUSY = "Stop the service first (sudo systemctl stop farkle). "
_CAMERA_FIXES = {
    "pi": "Switch off, and reseat the ribbon cable at both ends.",
    "usb": f"For the webcam, {WEBCAM_FIX}.",
    "stream": "Check that the camera app is running, and its address.",
}
_BOX_FIXES = {
    "libraries": "Run the installer again.",
    "permissions": "Run the installer again, and reboot.",
    "display": _BUSY + "Check display.model, run the installer again, and reboot.",
    "buttons": _BUSY + "Each button must join its pin to ground only while pressed.",
    "speaker": 'Set voice.device to a name from aplay -L, or with no speaker voice.level = "off".',
    "wifi": "Set the Wi-Fi country, as in: sudo raspi-config nonint do_wifi_country GB",
    "disk": "Delete old recordings, run as the farkle user, or replace the card.",
    "stored": "docs/programmers/storage.md says what is kept. If damage recurs, replace the card.",
    "power": "Use the official power supply, and let air reach the board.",
    "reader": "Close other programs and check the power; if it misreads, reinstall.",
}
_COMPUTER_FIXES = {
    "libraries": "In the scorer's folder, run: uv run --reinstall start.py",
    "network": "Join the Wi-Fi that the phones use, and let Python through the firewall.",
    "disk": "Free some space, or name another folder with --state-dir.",
    "stored": "docs/programmers/storage.md says what is kept of each file.",
    "reader": "Close other programs and plug the computer in; if it misreads, reinstall.",
}
_SETTLING_FRAMES = 40
_CARD_SECONDS = 1.0
_LONGEST_SPEECH = 15.0  # seconds
_LEAST_FREE_MB = 100
_THROTTLING = {0: "under-voltage", 2: "throttled", 3: "too hot"}
_LEAST_VERSIONS = {
    "opencv-python-headless": "4.9",
    "numpy": "1.24",
    "pillow": "9.4",
}


@dataclass(frozen=True)
class Check:
    """One line of the report."""

    name: str
    ok: bool
    detail: str
    fix: str = ""


class _Failed(Exception):
    """A failure whose fix is not the usual one for its check."""

    def __init__(self, detail: str, fix: str) -> None:
        super().__init__(detail)
        self.fix = fix


def examine(path: Path | None, state: StateDir) -> Iterator[Check]:
    try:
        settings = load_settings(path)
        yield Check("settings", True, "valid")
    except BadSettings as error:
        settings = error.usable
        yield Check(
            "settings",
            False,
            str(error),
            "Correct the file; docs/builders/settings.md lists every key.",
        )
    if plain := is_plain_computer(path):
        settings = for_a_computer(settings)
    settings = as_chosen(settings, Preferences(state, settings))
    is_box = not plain and (_uses_pins(settings) or settings.camera == "pi")
    fixes = _BOX_FIXES if is_box else _BOX_FIXES | _COMPUTER_FIXES
    fixes = fixes | {"camera": (_BUSY if is_box else "") + _CAMERA_FIXES.get(settings.camera, "")}
    browser_speaks = plain or sys.platform != "linux"
    checks: dict[str, Callable[[], str]] = {
        "libraries": partial(_libraries, settings),
        "permissions": partial(_permissions, settings),
        "camera": partial(_camera, settings, state),
        "display": partial(_display, settings),
        "buttons": partial(_buttons, settings),
        "speaker": partial(_speaker, settings, state, browser_speaks),
        "disk": partial(_disk, state),
        "stored": partial(_stored, settings, state),
        "power": partial(_power, settings),
        "reader": _reader,
    }
    if not is_box:
        checks["network"] = partial(_network, settings)
    elif wifi := Wifi.installed():
        checks["wifi"] = partial(_wifi, wifi)
    for name, check in checks.items():
        try:
            yield Check(name, True, check())
        except _Failed as failure:
            yield Check(name, False, str(failure), failure.fix)
        except (HardwareError, FarkleError, OSError) as error:
            yield Check(name, False, str(error), fixes[name])


def _libraries(settings: Settings) -> str:
    def numbers(version: str) -> list[int]:
        return [int(part) for part in version.split(".") if part.isdigit()]

    found = {}
    for_pins = {"gpiozero": "2.0.1"} if _uses_pins(settings) else {}
    for name, least in (_LEAST_VERSIONS | for_pins).items():
        try:
            found[name] = metadata.version(name)
        except metadata.PackageNotFoundError:
            raise FarkleError(f"{name} is not installed") from None
        if numbers(found[name]) < numbers(least):
            raise FarkleError(f"{name} is {found[name]}; it must be {least} or later")
    if found.get("gpiozero") == "2.0.1":
        raise FarkleError("gpiozero 2.0.1 cannot be told which GPIO chip to use; 2.0.1.post3 can")
    return ", ".join(f"{name} {version}" for name, version in found.items())


def _permissions(settings: Settings) -> str:
    """A device that is not there needs another fix than one that is closed to this user."""
    needed = _devices_needed(settings)
    for pattern, if_missing in needed.items():
        nodes = sorted(_DEVICES.glob(pattern))
        if not nodes:
            raise _Failed(f"there is no {_DEVICES / pattern}", if_missing)
        if not any(os.access(node, os.R_OK | os.W_OK) for node in nodes):
            group = nodes[0].group()
            fix = f"sudo usermod -aG {group} $USER, then log in again."
            if group == "root":
                fix = "Raspberry Pi OS gives it a group of its own; elsewhere, add a udev rule."
            raise _Failed(f"{nodes[0]} is open only to group {group}", fix)
    return "every device can be opened" if needed else "no device is needed"


def _devices_needed(settings: Settings) -> dict[str, str]:
    """Patterns under /dev, each with what to do if nothing matches it."""
    needed, board = {}, settings.board
    if _uses_pins(settings):
        needed["gpiochip*"] = "This is not a Pi. To play in a browser, run farkle start."
    if board:
        fix = "Run the installer again, which switches the display's bus on, and reboot."
        if board.is_framebuffer:
            fix = "Connect the screen before the box starts, and check display.device."
        needed[os.path.relpath(board.node, "/dev")] = fix
    if settings.camera == "pi":
        fix = "Switch off, and reseat the camera's ribbon cable at both ends."
        needed |= dict.fromkeys(("video*", "media*", "dma_heap/*"), fix)
    elif settings.camera == "usb" and sys.platform == "linux":
        device = settings.camera_device
        node = f"video{device}" if isinstance(device, int) else os.path.relpath(device, "/dev")
        needed[node] = "Plug the webcam in, and check camera.device."
    return needed


def _uses_pins(settings: Settings) -> bool:
    wired = settings.board and settings.board.pins()
    return bool(wired or settings.buttons) or settings.buzzer is not None


def _camera(settings: Settings, state: StateDir) -> str:
    open_camera = camera_opener(settings)
    if open_camera is None:
        return "a phone's browser; not checked" if settings.camera == "phone" else "none is chosen"
    calibration = Calibration()
    with suppress(FarkleError):  # the check of the stored files names it
        calibration = state.calibration() or calibration
    with closing(open_camera()) as camera:
        hold_still(camera, calibration)
        for _ in range(_SETTLING_FRAMES):
            frame = camera.read()
    size = f"{frame.shape[1]}x{frame.shape[0]}"
    if advice := survey(frame, calibration).advice:
        raise _Failed(f"{size}, but the tray is badly lit", f"{advice}.")
    return size


def _display(settings: Settings) -> str:
    if not (board := settings.board):
        return "none, by the settings: a browser is the display"
    with ExitStack() as stack:
        pins = stack.enter_context(closing(gpio.real_pins())) if board.pins() else None
        display = stack.enter_context(closing(open_display(board, pins)))
        view = View(Kind.QUESTION, "Doctor", "The display works", dice=(1, 2, 3, 4, 5, 6))
        display.show(screens.draw(view, display.size))
        time.sleep(_CARD_SECONDS)
    return "a test card was sent; it should have shown for a second"


def _buttons(settings: Settings) -> str:
    if not settings.buttons:
        return "none, by the settings"
    with (
        closing(gpio.real_pins()) as pins,
        gpio.buttons(settings.buttons, pins, lambda *_: None) as down,
    ):
        if down:
            raise FarkleError(f"held down or stuck: {', '.join(down)}")
    return ", ".join(f"{name} on GPIO {pin}" for name, pin in settings.buttons.items())


def _speaker(settings: Settings, state: StateDir, browser_speaks: bool) -> str:
    if browser_speaks:
        return "none: the browser speaks"
    if Preferences(state, settings).voice == "off":
        return "the voice is off"
    with closing(Espeak(settings.voice_device)) as speaker:
        speaker.say("The speaker works")
        speaker.finish(_LONGEST_SPEECH)
    if speaker.fault:
        raise FarkleError(speaker.fault)
    return f'"The speaker works" was sent to {settings.voice_device}; you should have heard it'


def _disk(state: StateDir) -> str:
    folder = next(
        path for path in (state.folder, *state.folder.absolute().parents) if path.exists()
    )
    free = shutil.disk_usage(folder).free // 2**20
    if not os.access(folder, os.W_OK):
        raise FarkleError(f"{folder} cannot be written")
    if free < _LEAST_FREE_MB:
        raise FarkleError(f"only {free} MB free in {folder}")
    return f"{free:,} MB free"


def _stored(settings: Settings, state: StateDir) -> str:
    """Reads every file, so that one fault does not hide another."""
    archive, problems = Archive(state.games), [Preferences(state, settings).fault]
    for read in (lambda: problems.extend(archive.check()), state.calibration, state.sheets):
        try:
            read()
        except FarkleError as error:
            problems.append(str(error))
    if any(problems):
        raise FarkleError("; ".join(filter(None, problems)))
    return f"every file is sound; games saved: {len(archive.summaries()):,}"


def _power(settings: Settings) -> str:
    if not (shutil.which("vcgencmd") or _uses_pins(settings) or settings.camera == "pi"):
        return "not checked: these settings need no Pi"
    try:
        asked = subprocess.run(
            ["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=5
        )
        flags = int(asked.stdout.partition("=")[2], 16)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        raise FarkleError("vcgencmd gave no answer, so the supply is unchecked") from None
    now = [f"{name} now" for bit, name in _THROTTLING.items() if flags >> bit & 1]
    earlier = [f"{name} since boot" for bit, name in _THROTTLING.items() if flags >> (16 + bit) & 1]
    if now or earlier:
        raise FarkleError(", ".join(now or earlier))
    return "no throttling"


def _network(settings: Settings) -> str:
    """With no network a webcam still plays, in this computer's own browser."""
    if addresses := own_addresses():
        return f"phones should reach http://{addresses[0]}:{settings.port}/"
    if settings.camera == "phone":
        raise FarkleError("on no network, so no phone can be the camera")
    return "on no network, so no phone can join"


def _wifi(wifi: Wifi) -> str:
    if wifi.hotspot:
        return f"it offers its own network, {wifi.name}"
    if not (network := wifi.network()):
        raise FarkleError("on no Wi-Fi, and offering none of its own")
    return f"on {network}"


def _reader() -> str:
    outcome = play_sample()
    pace = f"{outcome.frames_a_second:.0f} frames a second while dice fly"
    if outcome.frames_a_second < 1 / TOO_SLOW:
        raise FarkleError(f"{pace} is too slow")
    if not outcome.read_right:
        raise FarkleError(f"OpenCV {cv2.__version__} misread the throw in a rendered film")
    return f"{pace}, on a rendered 1280x720 film; a camera gives {FPS}"
