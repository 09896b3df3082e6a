"""The little display."""

import logging
from collections.abc import Callable
from dataclasses import replace

from PIL import Image

from hardware.protocols import Display, HardwareError
from scorer import screens
from scorer.box.outputs.output import Moment
from scorer.core.words import phrase
from scorer.view.view import Kind, View

_RETRY = 1.0  # seconds
_FAILED = phrase("The display does not answer")
_log = logging.getLogger(__name__)


class Panel:
    """Draws the view when it changes, dims when nobody plays, and outlives a failed write."""

    def __init__(
        self,
        display: Display,
        dim_after: float = 0,
        large_type: Callable[[], bool] = lambda: False,
    ) -> None:
        self.view: View | None = None
        self.image: Image.Image | None = None
        self.warning = ""
        self._display, self._dim_after, self._large_type = display, dim_after, large_type
        self._large = self._dimmed = False
        self._active_at = self._retry_at = 0.0

    def present(self, moment: Moment) -> None:
        if moment.touched or moment.calls:
            self._active_at = moment.now
        snapshot = moment.snapshot
        hidden = snapshot.shown.private
        view = replace(snapshot.view, warning=snapshot.warning) if hidden else snapshot.shown
        self.show(view, moment.now)

    def show(self, view: View, now: float) -> None:
        large = self._large_type()
        changed = (view, large) != (self.view, self._large)
        if changed:
            self.image = screens.draw(view, self._display.size, large)
            self.view, self._large, self._active_at = view, large, now
        if self.warning and now < self._retry_at:
            return
        idle = 0 < self._dim_after < now - self._active_at and view.kind != Kind.PICTURE
        try:
            if (changed or self.warning) and self.image:
                self._display.show(self.image)
            if idle != self._dimmed:
                self._display.dim(idle)
            self._dimmed, self.warning = idle, ""
        except HardwareError as error:
            if not self.warning:
                _log.error("%s", error)
            self.warning, self._retry_at = _FAILED, now + _RETRY
