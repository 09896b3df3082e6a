"""`farkle doctor`: checks each part of the box, and gives the fix for each failure."""

import grp
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path

import cv2
import numpy as np

from hardware import gpio
from hardware.display import LumaDisplay
from hardware.protocols import HardwareError
from scorer import screens
from scorer.box.devices import camera_opener
from scorer.box.settings import BadSettings, Settings, load_settings
from scorer.core.errors import FarkleError
from scorer.store.journal import Archive
from scorer.store.state_dir import StateDir
from scorer.table.view import Kind, View
from vision.reader import Reader
from vision.render.tray import sample_frame
from vision.survey import survey

_LEAST_FREE_MB = 100
_SLOWEST_READ = 1.0  # seconds
_THROTTLING = {0: "under-voltage", 2: "throttled", 3: "too hot"}
_LEAST_VERSIONS = {
    "opencv-python-headless": "4.11",
    "numpy": "1.24",
    "pillow": "9.4",
    "gpiozero": "2.0.1",
}


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str
    fix: str = ""


def examine(path: Path | None, state: StateDir) -> Iterator[Check]:
    try:
        settings = load_settings(path)
        yield Check("settings", True, "valid")
    except BadSettings as error:
        settings = error.usable
        yield Check(
            "settings", False, str(error), "Correct the file; docs/settings.md lists every key."
        )
    busy = "Stop the service first (sudo systemctl stop farkle). "
    checks: list[tuple[str, Callable[[], str], str]] = [
        ("libraries", _libraries, "Run the installer again."),
        (
            "permissions",
            partial(_permissions, settings),
            "sudo usermod -aG video,gpio,spi,i2c $USER, then log in again.",
        ),
        (
            "camera",
            partial(_camera, settings),
            busy + "Then switch off and reseat the cable, or change the light.",
        ),
        (
            "display",
            partial(_display, settings),
            busy + "Check display.model, run the installer again, and reboot.",
        ),
        (
            "buttons",
            partial(_buttons, settings),
            busy + "Each button must join its pin to ground only while pressed.",
        ),
        (
            "disk",
            partial(_disk, state),
            "Delete old recordings, run as the farkle user, or replace the card.",
        ),
        ("power", _power, "Use the official power supply, and let air reach the board."),
        ("reader", _reader, "Close other programs and check the power; if it misreads, reinstall."),
    ]
    for name, check, fix in checks:
        try:
            yield Check(name, True, check())
        except (HardwareError, FarkleError, OSError) as error:
            yield Check(name, False, str(error), fix)


def _libraries() -> str:
    def numbers(version: str) -> list[int]:
        return [int(part) for part in version.split(".") if part.isdigit()]

    found = {}
    for name, least in _LEAST_VERSIONS.items():
        try:
            found[name] = metadata.version(name)
        except metadata.PackageNotFoundError:
            raise FarkleError(f"{name} is not installed") from None
        if numbers(found[name]) < numbers(least):
            raise FarkleError(f"{name} is {found[name]}; it must be {least} or later")
    if found["gpiozero"] == "2.0.1":
        raise FarkleError("gpiozero 2.0.1 cannot be told which GPIO chip to use; 2.0.1.post3 can")
    return ", ".join(f"{name} {version}" for name, version in found.items())


def _permissions(settings: Settings) -> str:
    board = settings.board
    needed = ["gpiochip*", f"spidev0.{board.chip_select}" if board.on_spi else "i2c-1"]
    needed += {"pi": ["video*", "media*", "dma_heap/*"], "usb": ["video*"]}.get(settings.camera, [])
    for pattern in needed:
        nodes = sorted(Path("/dev").glob(pattern))
        if not nodes:
            raise FarkleError(
                f"there is no /dev/{pattern}; is this a Pi, rebooted since the install?"
            )
        if not any(os.access(node, os.R_OK | os.W_OK) for node in nodes):
            raise FarkleError(
                f"{nodes[0]} needs group {grp.getgrgid(nodes[0].stat().st_gid).gr_name}"
            )
    return "every device can be opened"


def _camera(settings: Settings) -> str:
    open_camera = camera_opener(settings)
    if open_camera is None:
        return "none, by the settings"
    with closing(open_camera()) as camera:
        for _ in range(25):  # while the exposure settles
            frame = camera.read()
    if advice := survey(frame, None).advice:
        raise FarkleError(advice)
    return f"{frame.shape[1]}x{frame.shape[0]}"


def _display(settings: Settings) -> str:
    with closing(gpio.real_pins()) as pins, closing(LumaDisplay(settings.board, pins)) as display:
        view = View(Kind.QUESTION, "Doctor", "The display works", dice=(1, 2, 3, 4, 5, 6))
        display.show(screens.draw(view, display.size))
        time.sleep(1)
    return "a test card was sent; it should have shown for a second"


def _buttons(settings: Settings) -> str:
    with (
        closing(gpio.real_pins()) as pins,
        gpio.buttons(settings.buttons, pins, lambda *_: None) as down,
    ):
        if down:
            raise FarkleError(f"held down or stuck: {', '.join(down)}")
    return ", ".join(f"{name} on GPIO {pin}" for name, pin in settings.buttons.items())


def _disk(state: StateDir) -> str:
    folder = next(
        path for path in (state.folder, *state.folder.absolute().parents) if path.exists()
    )
    free = shutil.disk_usage(folder).free // 2**20
    if not os.access(folder, os.W_OK):
        raise FarkleError(f"{folder} cannot be written")
    if free < _LEAST_FREE_MB:
        raise FarkleError(f"only {free} MB free in {folder}")
    return f"{free:,} MB free, {len(Archive(state.games).summaries()):,} games saved"


def _power() -> str:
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


def _reader() -> str:
    faces = (1, 2, 3, 4, 5, 6)
    frame, reader, times = sample_frame(faces, np.random.default_rng(0)), Reader(), []
    for _ in range(5):
        began = time.perf_counter()
        reading = reader.read(frame, 70)
        times.append(time.perf_counter() - began)
    taken = statistics.median(times)
    if reading.faces != faces:
        raise FarkleError(f"OpenCV {cv2.__version__} misread a rendered test frame")
    if taken > _SLOWEST_READ:
        raise FarkleError(f"{taken:.1f} s for a frame is too slow")
    return f"{taken * 1000:.0f} ms for a rendered 1280x720 frame"
