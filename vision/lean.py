"""Tells a cocked die from one that only looks tilted because of where the camera is."""

import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.reading import Die

TWO_FACES_ALIKE = math.radians(40)
OUT_OF_LINE = math.radians(22)
_ENOUGH_TO_COMPARE = 4
_MOST_SPREAD = 0.25  # radians per die edge: a camera four dice above the tray


def two_faces_of_one(one: Die, its_tilt: Array, other: Die, other_tilt: Array) -> bool:
    """A die on its edge shows two faces, closer than two dice could lie, and sloping apart."""
    gap = np.array([one.x - other.x, one.y - other.y]) / max(one.size, other.size)
    distance = float(np.hypot(*gap))
    return distance < 0.9 and bool((its_tilt - other_tilt) @ gap > TWO_FACES_ALIKE * distance)


def cocked(dice: Sequence[Die], tilts: Sequence[Array]) -> list[int]:
    """Indexes of dice that lean far, or lean unlike the rest.

    Under one camera, flat dice show a tilt that is a common lean plus a spread from the middle of
    the image. Both are fitted by medians, which one cocked die cannot drag.
    """
    if not dice:
        return []
    tilt = np.array(tilts)
    leaning = np.hypot(*tilt.T) > TWO_FACES_ALIKE
    if len(dice) >= _ENOUGH_TO_COMPARE:
        at = np.array([(die.x, die.y) for die in dice]) / np.median([die.size for die in dice])
        one, other = np.triu_indices(len(dice), 1)
        apart = at[one] - at[other]
        slopes = ((tilt[one] - tilt[other]) * apart).sum(axis=1) / (apart**2).sum(axis=1)
        common = tilt - np.clip(np.median(slopes), 0, _MOST_SPREAD) * at
        leaning |= np.hypot(*(common - np.median(common, axis=0)).T) > OUT_OF_LINE
    return [int(index) for index in np.nonzero(leaning)[0]]
