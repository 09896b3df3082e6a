"""The floor as a camera sees it, worked out from the dice that lie on it."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from vision.read.reading import Die, Tilt

ENOUGH_DICE = 4
_MOST_SPREAD = 0.25  # radians per die edge: a camera four dice above the tray
_USUAL_SPREAD, _USUAL_VOTES = 0.045, 7  # dice that lie close together say little about it
_STEEPEST = 1.0  # radians; beyond it sizes would be guessed too wildly


@dataclass(frozen=True)
class Plane:
    """Flat dice show a tilt that is the camera's lean plus a spread across the picture."""

    across: float  # the tilt at pixel (0, 0), in radians
    down: float
    spread: float  # radians per pixel

    @staticmethod
    def under(dice: Sequence[Die]) -> "Plane":
        """Fitted by medians, which one cocked die cannot drag."""
        size = median(die.size for die in dice)
        seen = [(complex(die.x, die.y), complex(*die.tilt)) for die in dice]
        slopes = [
            ((tilt - other) / (at - there)).real
            for (at, tilt), (there, other) in itertools.combinations(seen, 2)
            if abs(at - there) > size / 2
        ]
        spread = min(
            max(median(slopes + [_USUAL_SPREAD / size] * _USUAL_VOTES), 0), _MOST_SPREAD / size
        )
        rests = [tilt - spread * at for at, tilt in seen]
        return Plane(median(r.real for r in rests), median(r.imag for r in rests), spread)

    def tilt(self, x: float, y: float) -> Tilt:
        """Of a die that lies flat at this pixel."""
        return self.across + self.spread * x, self.down + self.spread * y

    def slant(self, x: float, y: float) -> float:
        return math.hypot(*self.tilt(x, y))

    def scale(self, x: float, y: float, middle: tuple[float, float]) -> float:
        """The size of a die at this pixel, as a share of the size of one at `middle`."""
        (across, down), slant = self.tilt(*middle), self.slant(*middle)
        further = (across * (x - middle[0]) + down * (y - middle[1])) / (slant or 1)
        return min(max(1 - math.tan(min(slant, _STEEPEST)) * self.spread * further, 0.6), 1.5)
