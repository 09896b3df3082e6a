"""Shut down, in the menu."""

import logging
import time
from collections.abc import Callable

from hardware.protocols import HardwareError
from scorer.menu.pages import Item, Page, confirm, tell

_UNPLUG = "Unplug when the green light stops"
_STOPPED_WITHIN = 3.0  # seconds from a shutdown beginning to this program being told to stop
_log = logging.getLogger(__name__)


def menu_items(power_off: Callable[[], None], stopping: Callable[[], bool]) -> list[Item]:
    def shut_down() -> Page:
        try:
            power_off()
        except HardwareError as error:
            # A shutdown can close the bus before its own answer has come back over it.
            if not _comes_true(stopping):
                _log.error("%s", error)
                return tell("Sorry", str(error))
        return tell("Goodbye", _UNPLUG)

    return [("Shut down", lambda: confirm("Shut down", _UNPLUG, "Shut down", shut_down))]


def _comes_true(stopping: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _STOPPED_WITHIN
    while not stopping() and time.monotonic() < deadline:
        time.sleep(0.05)
    return stopping()
