"""The tracker's front door: it sees to spans without a good picture, and dice of unknown size."""

import math

from vision.arrays import Frame
from vision.calibrate.calibration import Calibration
from vision.infer.accounts import Narrator
from vision.infer.episode import Observation
from vision.infer.reports import Blind, Blindness, Found, Report, Stir
from vision.read.reader import Reader
from vision.steady import Sight
from vision.track.bounds import Bounds
from vision.track.follower import Follower
from vision.track.sizing import Sizing

# Seconds.
LONGEST_BLINK = 1.5  # too short for dice to be thrown, looked at and picked up again
_CLEAR = 0.3  # of good pictures, which end a blink


class Tracker:
    """Turns frames into reports of what happened to the dice.

    Give it every frame, with the time at which it was taken, in seconds. It keeps no clock and
    assumes no frame rate.

        tracker = Tracker(Reader(), Calibration(die_px=40))
        for report in tracker.see(frame, now):
            ...
    """

    def __init__(self, reader: Reader, calibration: Calibration) -> None:
        self.symbol_face = calibration.symbol_face  # may be changed between frames
        self.view: Frame | None = None  # the last frame, steadied; the dice's places are in this
        self._reader, self._calibration = reader, calibration
        self._sight, self._sizing = Sight(calibration), Sizing(reader)
        self._narrator = Narrator()
        self._follower: Follower | None = None
        self._blind: Blindness | None = None
        self._blink_began: float | None = None
        self._bad_at = -math.inf
        self._shifted = False

    @property
    def busy(self) -> bool:
        """Whether something is moving, or the same frame shown later could still yield a report."""
        if self._blind:
            return False
        return self._blink_began is not None or (self._follower or self._sizing).busy

    def see(self, frame: Frame, now: float) -> list[Report]:
        """Tells each episode as its likeliest deeds."""
        return [report for seen in self.observe(frame, now) for report in self._narrator.tell(seen)]

    def observe(self, frame: Frame, now: float) -> list[Observation]:
        """In place of `see`, for a caller that weighs the accounts of each episode itself."""
        glimpse = self._sight.of(frame, now)
        self.view = glimpse.frame
        if glimpse.was_frozen_for > LONGEST_BLINK:
            return [*self.lose_sight(Blindness.FROZEN, glimpse.was_frozen_for)]
        if glimpse.fault:
            reports = self._falter(glimpse.fault, now)
        else:
            reports, self._blind = [], None
        if glimpse.frame is None or self._blind:
            return reports
        if glimpse.knocked and not self._shifted:
            reports, self._shifted = [*reports, Stir.SHIFTED], True
        reports += self._follow(glimpse.frame, now, not glimpse.fault, glimpse.knocked)
        if self._blink_began is not None and now - self._bad_at >= _CLEAR:
            reports, self._blink_began = [*reports, Stir.CLEAR], None
        return reports

    def lose_sight(self, cause: Blindness = Blindness.MISSING, lasted: float = 0.0) -> list[Blind]:
        """Frames are not coming, or not in time. The report after `Blind` is `Found`."""
        was, self._blind, self._blink_began = self._blind, cause, None
        self._sizing = Sizing(self._reader)
        if self._follower:
            self._follower.lose_sight()
        return [] if cause == was else [Blind(cause, lasted)]

    def _falter(self, cause: Blindness, now: float) -> list[Observation]:
        """Every fault is a blink at first, and blindness if it lasts."""
        self._bad_at, began = now, self._blink_began
        if self._blind or (began is not None and now - began > LONGEST_BLINK):
            return [*self.lose_sight(cause)]
        if began is None:
            self._blink_began = now
            return [Stir.BLINK]
        return []

    def _follow(self, frame: Frame, now: float, sharp: bool, knocked: bool) -> list[Observation]:
        if not self._follower and self._calibration.die_px is None:
            return self._find_size(frame, now)
        follower = self._follower or self._begin(frame, self._calibration.die_px or 0)
        follower.search.symbol_face = self.symbol_face
        if knocked:
            follower.doubt_floor()
        was_busy = follower.busy
        reports = follower.see(frame, now, sharp)
        if was_busy and not follower.busy:
            self._sight.rest(frame, follower.dice)
            self._shifted = False
        return reports

    def _begin(self, frame: Frame, die_px: float) -> Follower:
        bounds = Bounds(self._calibration, die_px, (frame.shape[1], frame.shape[0]))
        self._follower = Follower(self._reader, bounds, self.symbol_face)
        return self._follower

    def _find_size(self, frame: Frame, now: float) -> list[Observation]:
        """Once dice can be measured, goes back over the frames in which they came."""
        was_empty = self._sizing.begun
        die_px = self._sizing.measure(frame, now)
        if die_px is None:
            return [] if was_empty else [Found(())]
        follower = self._begin(frame, die_px)
        reports = [r for then, past in self._sizing.replay() for r in follower.see(past, then)]
        return [report for report in reports if not (was_empty and report == Found(()))]
