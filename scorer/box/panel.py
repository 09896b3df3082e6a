"""The display and buzzer: redraws only on change, dims when idle, outlives a failed write."""

import logging

from PIL import Image

from hardware.protocols import Beeps, Buzzer, Display, HardwareError
from scorer import screens
from scorer.table.view import Kind, View

_RETRY = 1.0  # seconds
QUESTION: Beeps = (0.08, 0.08, 2)
FARKLE: Beeps = (0.5, 0.0, 1)
HOT_DICE: Beeps = (0.04, 0.04, 4)
_log = logging.getLogger(__name__)


class Panel:
    def __init__(
        self, display: Display, buzzer: Buzzer | None = None, dim_after: float = 0
    ) -> None:
        self.image: Image.Image | None = None
        self.fault = ""
        self._display, self._buzzer, self._dim_after = display, buzzer, dim_after
        self.view: View | None = None
        self._stirred_at: float | None = None
        self._retry_at = 0.0
        self._dimmed = False

    def wake(self, now: float) -> None:
        self._stirred_at = now

    def beep(self, beeps: Beeps) -> None:
        if self._buzzer:
            self._buzzer.beep(beeps)

    def show(self, view: View, now: float) -> bool:
        """Returns whether the view is a new one."""
        changed = view != self.view
        if changed or self._stirred_at is None:
            self.view, self.image = view, screens.draw(view, self._display.size)
            self._stirred_at = now
        idle = 0 < self._dim_after < now - self._stirred_at and view.kind != Kind.PICTURE
        if self.fault and now < self._retry_at:
            return changed
        try:
            if (changed or self.fault) and self.image:
                self._display.show(self.image)
            if idle != self._dimmed:
                self._display.dim(idle)
            self._dimmed, self.fault = idle, ""
        except HardwareError as error:
            if not self.fault:
                _log.error("%s", error)
            self.fault, self._retry_at = str(error), now + _RETRY
        return changed
