"""Tells a cocked die from one that only looks tilted because of where the camera is."""

import cmath
import itertools
import math
from collections.abc import Sequence

from vision.read.plane import ENOUGH_DICE, Plane
from vision.read.reading import Die, Flat

TWO_FACES_ALIKE = math.radians(40)
OUT_OF_LINE = math.radians(22)
_PLAINLY_STEEPER = math.radians(12)
_TWISTED = math.radians(33)
_LOW = math.radians(20)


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
    if len(dice) >= ENOUGH_DICE:
        leaning.update(cocked(dice, Plane.under(dice).tilt))
    else:
        pairs = itertools.combinations(range(len(dice)), 2)
        twisted = [pair for pair in pairs if _twist(dice[pair[0]], dice[pair[1]]) > _TWISTED]
        leaning.update(max(pair, key=lambda n: _slope(dice[n], None)) for pair in twisted)
    return sorted(leaning)


def floor_in_a_photo(dice: Sequence[Die]) -> Flat | None:
    """Several dice give the floor away. So do a few, if all lean as under a low, upright camera."""
    from_low_down = all(-down > max(abs(across), _LOW) for across, down in (d.tilt for d in dice))
    if len(dice) >= ENOUGH_DICE or (dice and from_low_down):
        return Plane.under(dice).tilt
    return None


def _slope(die: Die, flat: Flat | None) -> float:
    """The angle of a face to the floor, or to the picture where the floor is not known."""
    return math.dist(die.tilt, flat(die.x, die.y) if flat else (0, 0))


def _twist(one: Die, other: Die) -> float:
    """Perspective tilts two dice apart along the line between them, and never across it."""
    along = cmath.rect(1, math.atan2(one.y - other.y, one.x - other.x))
    return abs(((complex(*one.tilt) - complex(*other.tilt)) / along).imag)


def _middle_of_cube(die: Die) -> complex:
    slant, heading = cmath.polar(complex(*die.tilt))
    return complex(die.x, die.y) - cmath.rect(math.sin(slant) * die.size / 2, heading)
