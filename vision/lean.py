"""Tells a cocked die from one that only looks tilted because of where the camera is."""

import cmath
import itertools
import math
from collections.abc import Sequence
from statistics import median

from vision.reading import Die, Flat

TWO_FACES_ALIKE = math.radians(40)
OUT_OF_LINE = math.radians(22)
_PLAINLY_STEEPER = math.radians(12)
_ENOUGH_TO_COMPARE = 4
_MOST_SPREAD = 0.25  # radians per die edge: a camera four dice above the tray


def two_faces_of_one(one: Die, other: Die) -> bool:
    """Whether the faces slope apart, and the cubes behind them would be in the same place."""
    if math.dist(one.tilt, other.tilt) < TWO_FACES_ALIKE:
        return False
    return abs(_middle_of_cube(one) - _middle_of_cube(other)) < 0.55 * max(one.size, other.size)


def is_a_side(face: Die, top: Die, flat: Flat | None) -> bool:
    """Of two faces of one die, whether the first is plainly not the one on top."""
    return _slope(face, flat) > _slope(top, flat) + _PLAINLY_STEEPER


def cocked(dice: Sequence[Die], flat: Flat | None = None) -> list[int]:
    """Indexes of dice that do not lie flat. Without `flat`: that lean far, or unlike the rest."""
    if flat:
        return [index for index, die in enumerate(dice) if _slope(die, flat) > OUT_OF_LINE]
    leaning = {index for index, die in enumerate(dice) if _slope(die, None) > TWO_FACES_ALIKE}
    if len(dice) >= _ENOUGH_TO_COMPARE:
        leaning.update(cocked(dice, _floor_under(dice)))
    return sorted(leaning)


def _floor_under(dice: Sequence[Die]) -> Flat:
    """Flat dice show a tilt that is a common lean plus a spread from the middle of the image.

    Both are fitted by medians, which one cocked die cannot drag.
    """
    seen = [(complex(die.x, die.y), complex(*die.tilt)) for die in dice]
    pairs = itertools.combinations(seen, 2)
    slope = median(((lean - other) / (at - there)).real for (at, lean), (there, other) in pairs)
    spread = min(max(slope, 0), _MOST_SPREAD / median(die.size for die in dice))
    rests = [lean - spread * at for at, lean in seen]
    across, down = median(rest.real for rest in rests), median(rest.imag for rest in rests)
    return lambda x, y: (across + spread * x, down + spread * y)


def _slope(die: Die, flat: Flat | None) -> float:
    """The angle of a face to the floor, or to the picture where the floor is not known."""
    return math.dist(die.tilt, flat(die.x, die.y) if flat else (0, 0))


def _middle_of_cube(die: Die) -> complex:
    slant, heading = cmath.polar(complex(*die.tilt))
    return complex(die.x, die.y) - cmath.rect(math.sin(slant) * die.size / 2, heading)
