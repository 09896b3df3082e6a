"""Presenters' clickers, camera-shutter remotes and keyboards as buttons, through evdev."""

import logging
import math
import select
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hardware.protocols import HardwareError, OnButton

KEYS = {
    "roll": ("PAGEUP", "LEFT", "ENTER", "KPENTER"),
    "bank": ("PAGEDOWN", "RIGHT", "SPACE"),
    "next": ("DOWN",),
    "undo": ("BACKSPACE",),
}
_SHUTTER_KEYS: dict[str, tuple[str, ...]] = {"bank": ("VOLUMEUP", "VOLUMEDOWN")}
_TOGETHER = 0.08  # seconds; keys that come closer than this were sent by one button
_LOOK_EVERY = 1.0  # seconds
_DOWN, _UP = 1, 0  # a key event's value; 2 is a repeat
_log = logging.getLogger(__name__)


@contextmanager
def clickers(on_button: OnButton) -> Iterator[None]:
    """Reports edges, as `gpio.buttons` does, from every clicker that is there or comes later.

    Each is grabbed, so that its keys miss the login prompt. That takes a keyboard from everything
    else too, so this is for a computer that does nothing else. F2 gives a keyboard back.
    """
    try:
        import evdev
    except ImportError as error:
        raise HardwareError(f"cannot load evdev ({error}); install python3-evdev") from None
    stop = threading.Event()
    listener = _Listener(evdev, Presses(on_button))
    thread = threading.Thread(target=listener.run, args=[stop], name="clickers", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


class Presses:
    """Makes one press of the keys that one button sends.

    A shutter remote's large button sends Volume Up. Its small one sends Enter as well, on another
    node and in either order. So a press waits a moment for all its keys, and Roll wins over Bank.
    Both edges are late by that moment, which keeps the length of a hold.
    """

    def __init__(self, on_button: OnButton) -> None:
        self._on_button = on_button
        self._held: set[tuple[str, int]] = set()  # nodes and keys
        self._gathered: set[str] = set()
        self._pressed = ""
        self._began = self._ended = 0.0

    @property
    def due(self) -> float:
        """When `tick` next has something to do."""
        if self._gathered:
            return self._began + _TOGETHER
        return self._ended + _TOGETHER if self._pressed and not self._held else math.inf

    def down(self, node: str, key: int, button: str, now: float) -> None:
        self.tick(now)
        self._held.add((node, key))
        if not self._pressed:
            if not self._gathered:
                self._began = now
            self._gathered.add(button)

    def up(self, node: str, key: int, now: float) -> None:
        if (node, key) in self._held:
            self._held.remove((node, key))
            self._ended = now

    def tick(self, now: float) -> None:
        while now >= self.due:
            if self._gathered:
                self._pressed = min(self._gathered, key=list(KEYS).index)
                self._gathered.clear()
                self._on_button(self._pressed, True)
            else:
                self._on_button(self._pressed, False)
                self._pressed = ""


class _Listener:
    """Lives on a thread of its own."""

    def __init__(self, evdev: Any, presses: Presses) -> None:
        self._evdev, self._codes, self._presses = evdev, evdev.ecodes, presses
        self._devices: list[Any] = []
        self._looked_at: set[tuple[str, int]] = set()

    def run(self, stop: threading.Event) -> None:
        look_at = 0.0
        while not stop.is_set():
            if time.monotonic() >= look_at:
                self._look()
                look_at = time.monotonic() + _LOOK_EVERY
            patience = max(min(look_at, self._presses.due) - time.monotonic(), 0)
            for device in select.select(self._devices, [], [], patience)[0]:
                self._read(device)
            self._presses.tick(time.monotonic())
        for device in self._devices:
            device.close()

    def _look(self) -> None:
        """A remote that wakes often gets its old node's name, but never that node's inode."""
        there = set()
        for path in self._evdev.list_devices():
            try:
                node = path, Path(path).stat().st_ino
                there.add(node)
                if node not in self._looked_at:
                    self._take(self._evdev.InputDevice(path))
            except OSError as error:  # it has gone again, or another program has grabbed it
                _log.warning("cannot use %s as a clicker: %s", path, error.strerror)
        self._looked_at = there

    def _take(self, device: Any) -> None:
        if self._buttons(device).keys() & set(device.capabilities().get(self._codes.EV_KEY, ())):
            device.grab()
            self._devices.append(device)
        else:
            device.close()

    def _buttons(self, device: Any) -> dict[int, str]:
        """A speaker has volume keys too, and HDMI passes on those of a television's remote."""
        if device.name.endswith("(AVRCP)"):  # BlueZ's node for a speaker's buttons
            return {}
        by_bus = {self._codes.BUS_USB: [KEYS], self._codes.BUS_BLUETOOTH: [KEYS, _SHUTTER_KEYS]}
        return {
            self._codes.ecodes[f"KEY_{key}"]: button
            for table in by_bus.get(device.info.bustype, [])
            for button, keys in table.items()
            for key in keys
        }

    def _read(self, device: Any) -> None:
        try:
            keys = [event for event in device.read() if event.type == self._codes.EV_KEY]
        except BlockingIOError:
            return
        except OSError:  # ENODEV: it is unplugged, or has gone to sleep
            self._let_go(device)
            return
        buttons, now = self._buttons(device), time.monotonic()
        for key in keys:
            if key.value == _UP:
                self._presses.up(device.path, key.code, now)
            elif key.value == _DOWN and key.code in buttons:
                self._presses.down(device.path, key.code, buttons[key.code], now)
        if any(key.code == self._codes.KEY_F2 for key in keys):
            self._let_go(device)

    def _let_go(self, device: Any) -> None:
        for key in self._buttons(device):
            self._presses.up(device.path, key, time.monotonic())
        self._devices.remove(device)
        device.close()
