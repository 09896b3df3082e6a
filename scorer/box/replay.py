"""Runs frames and presses through the real watcher and kiosk, on their own clock."""

from collections.abc import Iterable

from hardware.standins import MemoryDisplay
from scorer.box.kiosk import Kiosk
from scorer.box.panel import Panel
from scorer.store.codec import Saved
from scorer.store.recording import Press, Still
from vision.arrays import Frame
from vision.calibration import Calibration
from vision.reader import Reader
from vision.watcher import FURNITURE, Watcher

TICK = 1 / 15
_LONG_ENOUGH = FURNITURE + 2  # seconds after which an unchanging picture has had all its effects


class Replay:
    def __init__(self, kiosk: Kiosk, watcher: Watcher) -> None:
        self.kiosk, self._watcher = kiosk, watcher
        self._frame: Frame | None = None
        self._now: float | None = None

    @staticmethod
    def of(start: Saved, calibration: Calibration, reader: Reader | None = None) -> "Replay":
        return Replay(
            Kiosk(start, Panel(MemoryDisplay())), Watcher(reader or Reader(), calibration)
        )

    def play(self, events: Iterable[Press | Still]) -> None:
        for event in events:
            if isinstance(event, Press):
                self.press(event)
            else:
                self.show(event.load(), event.t)
        self.wait_until((self._now or 0) + 3)

    def show(self, frame: Frame, now: float) -> None:
        self.wait_until(now)
        self._frame = frame
        self._look(now)

    def press(self, press: Press) -> None:
        self.wait_until(press.t)
        self.kiosk.handle(press, press.t)
        self.kiosk.refresh(press.t)

    def wait_until(self, then: float) -> None:
        """The last frame stays in view."""
        start = now = then if self._now is None else self._now
        while (now := now + TICK) < min(then - TICK / 4, start + _LONG_ENOUGH):
            if self._watcher.busy:
                self._look(now)
            else:
                self._now = now
                self.kiosk.refresh(now)
        if now >= start + _LONG_ENOUGH or self._now is None:
            self._now = then

    def _look(self, now: float) -> None:
        self._now = now
        if self._frame is not None:
            for event in self._watcher.see(self._frame, now):
                self.kiosk.handle(event, now)
        self.kiosk.refresh(now)
