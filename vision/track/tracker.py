"""The tracker's front door: it sees to spans without a good picture, and dice of unknown size."""

import math
from dataclasses import replace

from vision.arrays import Frame
from vision.calibrate.calibration import WHOLE, Calibration
from vision.infer.accounts import Narrator
from vision.infer.episode import Observation
from vision.infer.reports import Blind, Blindness, Found, Report, Stir
from vision.read.reader import Reader
from vision.steady.remembered import stored_empty
from vision.steady.sight import Glimpse, Sight
from vision.steady.view import View
from vision.track.bounds import Bounds
from vision.track.follower import LONGEST_BLINK, Follower
from vision.track.sizing import Sizing

# Seconds.
_BETWEEN_LOOKS = 2.0  # for dice, in a view that is lost and has no outline to be found by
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
        self._view: View | None = None
        self._reader, self._calibration = reader, calibration
        self._sight, self._sizing = Sight(calibration), Sizing(reader)
        self._narrator = Narrator()
        self._follower: Follower | None = None
        self._blind: Blindness | None = None
        self._blink_began: float | None = None
        self._bad_at = self._looked_at = -math.inf
        self._shifted = False

    @property
    def view(self) -> Frame | None:
        """The last frame, steadied. The dice's places are in this."""
        return self._view.frame if self._view else None

    @property
    def busy(self) -> bool:
        """Whether something is moving, or the same frame shown later could still yield a report."""
        if self._blind:
            return False
        return self._blink_began is not None or (self._follower or self._sizing).busy

    def see(self, frame: Frame, now: float) -> list[Report]:
        """Tells each episode as its likeliest deeds."""
        return [report for seen in self.observe(frame, now) for report in self._narrator.tell(seen)]

    def observe(self, frame: Frame, now: float, small: Frame | None = None) -> list[Observation]:
        """In place of `see`, for a caller that weighs the accounts of each episode itself.

        `small` is the same picture with fewer pixels, if the camera has one ready.
        """
        glimpse = self._sight.of(frame, now, small)
        was_empty = not self._blind and self._follower is not None and self._follower.dice == []
        may_begin_anew = was_empty or self._blind == Blindness.LOST
        if glimpse.fault == Blindness.LOST and may_begin_anew and self._shows_dice(frame, now):
            self._calibration = replace(self._calibration, view=None, empty=None)
            self._sight = Sight(self._calibration)
            self._follower = self._follower if was_empty else None
            glimpse = self._sight.of(frame, now, small)
        self._view = glimpse.view
        if glimpse.fault:
            reports = self._falter(glimpse.fault, now)
        else:
            reports, self._blind = [], None
        if glimpse.view is None or self._blind:
            return reports
        if glimpse.knocked and not self._shifted:
            reports, self._shifted = [*reports, Stir.SHIFTED], True
        reports += self._follow(glimpse.view, glimpse, now)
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

    def _shows_dice(self, frame: Frame, now: float) -> bool:
        """With no outline, the table is wherever dice lie."""
        if self._calibration.tray != WHOLE or now < self._looked_at + _BETWEEN_LOOKS:
            return False
        self._looked_at = now
        return any(not die.doubt for die in self._reader.read(frame, self._calibration.die_px).dice)

    def _follow(self, view: View, glimpse: Glimpse, now: float) -> list[Observation]:
        if not self._follower and self._calibration.die_px is None:
            return self._find_size(view.frame, now)
        follower = self._follower or self._begin(view.size, self._calibration.die_px or 0)
        follower.search.symbol_face = self.symbol_face
        if glimpse.knocked:
            follower.doubt_floor()
        was_busy = follower.busy
        reports = follower.see(view, glimpse, now)
        if was_busy and not follower.busy and (dice := follower.dice) is not None:
            self._sight.rest(view, dice)
            self._shifted = False
        return reports

    def _begin(self, size: tuple[int, int], die_px: float) -> Follower:
        bounds, empty = Bounds(self._calibration, die_px, size), stored_empty(self._calibration)
        self._follower = Follower(self._reader, bounds, None if empty is None else View(empty))
        self._follower.search.symbol_face = self.symbol_face
        return self._follower

    def _find_size(self, frame: Frame, now: float) -> list[Observation]:
        """Once dice can be measured, goes back over the frames in which they came."""
        was_empty = self._sizing.begun
        die_px = self._sizing.measure(frame, now)
        if die_px is None:
            return [] if was_empty else [Found(())]
        follower, reports = self._begin(View(frame).size, die_px), []
        for then, past in self._sizing.replay():
            reports += follower.see(view := View(past), Glimpse(view), then)
        return [report for report in reports if not (was_empty and report == Found(()))]
