"""Where the tray and its keep strip are in the frame, and how its floor lies."""

import math
import statistics
from collections import deque
from collections.abc import Iterable

from vision.calibrate.calibration import Calibration
from vision.calibrate.shapes import Size, depth, floor_of, strip_of
from vision.read.plane import ENOUGH_DICE, Plane
from vision.read.reading import Die, Doubt
from vision.track.picture import Grid, Located

# Die edges.
_BY_THE_WALL = 1.5  # the outline may take in the wall
_OVER_THE_WALL = 0.3  # the top of a die by the wall seems to be past it, and more so at a slant

_ANY_SLANT = 0.8  # radians that are allowed for until the floor is known
_STEEPEST_TOP = 0.96  # radians; that of a die balanced on a corner
_REMEMBERED = 36  # dice that give the floor's plane


class Bounds:
    """The calibrated tray, in pixels. It learns the floor's plane from the dice of the evening."""

    def __init__(self, calibration: Calibration, die_px: float, frame_size: Size) -> None:
        self.die_px, self.plane = die_px, calibration.plane
        self._frame_size = frame_size
        self._floor = floor_of(calibration, frame_size)
        self._strip = strip_of(calibration, frame_size)
        x, y = self._floor.mean(axis=0).tolist()
        self.middle: tuple[float, float] = x, y
        self._seen: deque[Die] = deque(maxlen=_REMEMBERED)

    def grid(self) -> Grid:
        box = *self._floor.min(axis=0).tolist(), *self._floor.max(axis=0).tolist()
        return Grid.around(box, self.die_px, *self._frame_size)

    def die_px_at(self, x: float, y: float) -> float:
        return self.die_px * (self.plane.scale(x, y, self.middle) if self.plane else 1)

    def usual_size(self, place: Located) -> float:
        """What the reader would make of a die on the floor here. Set-up's figure may be rough."""
        ratios = [die.size / self.die_px_at(die.x, die.y) for die in self._seen]
        return self.die_px_at(place.x, place.y) * statistics.median(ratios or [1])

    def holds(self, place: Located) -> bool:
        slant = self.plane.slant(place.x, place.y) if self.plane else _ANY_SLANT
        beyond = -depth(self._floor, place.x, place.y) / self.die_px
        return beyond <= _OVER_THE_WALL + math.sin(slant) / 2

    def is_side_of_an_outsider(self, die: Die) -> bool:
        """A die beside the tray may show a side face nearer to the outline than its top."""
        if not self.plane or depth(self._floor, die.x, die.y) >= 0:
            return False
        return math.dist(die.tilt, self.plane.tilt(die.x, die.y)) > _STEEPEST_TOP

    def in_strip(self, place: Located) -> bool:
        return self._strip is not None and depth(self._strip, place.x, place.y) >= 0

    def at_side(self, place: Located) -> bool:
        """Whether this is a place for keepers: in the strip, or by a wall."""
        by_a_wall = depth(self._floor, place.x, place.y) < _BY_THE_WALL * self.die_px
        return by_a_wall or self.in_strip(place)

    def learn_from(self, dice: Iterable[Die]) -> None:
        """Takes in dice that lie still. Those that seem cocked count, lest an error should last."""
        for die in dice:
            known = any(math.hypot(die.x - d.x, die.y - d.y) < die.size / 2 for d in self._seen)
            if not known and die.doubt in (None, Doubt.COCKED):
                self._seen.append(die)
        if len(self._seen) >= ENOUGH_DICE * (2 if self.plane else 1):
            self.plane = Plane.under(self._seen)
