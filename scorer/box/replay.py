"""Runs frames and presses through the real tracker and scorekeeper, on their own clock."""

from collections.abc import Iterable, Sequence

from hardware.protocols import FPS
from scorer.box.outputs.output import Output
from scorer.box.scorekeeper import Scorekeeper
from scorer.formats.codec import Saved
from scorer.store.recordings.recording import Press, Still
from vision.arrays import Frame
from vision.calibrate.calibration import Calibration
from vision.read.reader import Reader
from vision.track import Tracker

TICK = 1 / FPS
_LONG_ENOUGH = 20.0  # seconds after which an unchanging picture has had all its effects


class Replay:
    """The box with a recording for its camera. Each frame stays in view until the next."""

    def __init__(self, keeper: Scorekeeper, tracker: Tracker) -> None:
        self.keeper, self._tracker = keeper, tracker
        self._frame: Frame | None = None
        self._now: float | None = None

    @staticmethod
    def of(
        start: Saved,
        calibration: Calibration,
        reader: Reader | None = None,
        outputs: Sequence[Output] = (),
    ) -> "Replay":
        return Replay(Scorekeeper(start, outputs), Tracker(reader or Reader(), calibration))

    def play(self, events: Iterable[Press | Still]) -> None:
        """Plays them all, then waits for whatever is still due, such as a question."""
        for event in events:
            if isinstance(event, Press):
                self.press(event)
            else:
                self.show(event.load(), event.t)
        self.wait_until((self._now or 0) + _LONG_ENOUGH)

    def show(self, frame: Frame, now: float) -> None:
        self.wait_until(now)
        self._frame = frame
        self._look(now)

    def press(self, press: Press) -> None:
        self.wait_until(press.t)
        self.keeper.handle(press, press.t)
        self.keeper.refresh(press.t)

    def wait_until(self, then: float) -> None:
        if self._now is None:
            self._now = then
        end = self._now + _LONG_ENOUGH
        while (now := self._now + TICK) < min(then - TICK / 4, end):
            if self._tracker.busy:
                self._look(now)
            else:
                self._now = now
                self.keeper.refresh(now)
        if then > end:
            self._now = then

    def _look(self, now: float) -> None:
        self._now = now
        if self._frame is not None:
            for report in self._tracker.observe(self._frame, now):
                self.keeper.handle(report, now)
        self.keeper.refresh(now)
        if learned := self.keeper.referee.symbol_face:
            self._tracker.symbol_face = learned
