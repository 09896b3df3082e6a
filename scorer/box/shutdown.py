"""Shut down, in the menu."""

import logging
import time
from collections.abc import Callable

from hardware.protocols import HardwareError
from scorer.core.words import phrase, tr
from scorer.menu.pages import Item, Page, confirm, tell

_UNPLUG = phrase("Unplug when the green light stops")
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
                return tell(tr("Sorry"), tr("The box could not shut down. The game is saved"))
        return tell(tr("Goodbye"), _UNPLUG)

    return [
        (tr("Shut down"), lambda: confirm(tr("Shut down"), _UNPLUG, tr("Shut down"), shut_down))
    ]


def _comes_true(stopping: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _STOPPED_WITHIN
    while not stopping() and time.monotonic() < deadline:
        time.sleep(0.05)
    return stopping()
