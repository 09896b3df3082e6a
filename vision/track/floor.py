"""The empty tray, and what has come between it and the camera.

Nothing here knows the colour of anything. A hand is whatever is large, and its shadow may count as
part of it. A die shows up inside a shadow all the same, because it has an outline of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.track.picture import (
    CELLS,
    Grid,
    Located,
    Picture,
    closed,
    clumps,
    grown,
    middle,
    outlines,
    shrunk,
    steepness,
    strongest,
)

_DIFFERENT = 11  # percent of brightness, in any one colour
_VISIBLE_EDGE = 10

# Die edges.
_FOOTPRINT = 0.95  # the radius that holds a die at any angle, with its sides
CLEARANCE = 1.15  # the radius that holds its outline too, and its shadow under a high lamp
_PALM = 1.5
_BROAD = 0.9  # half the width of the narrowest thing that is not a die
_HAND = 2.5  # half the width of a hand
_LONG = 4.5  # an outline longer than a few dice in a row


@dataclass(frozen=True)
class Foreground:
    """Maps of what is in a picture besides the floor and the dice that are known."""

    bare: Array  # floor in plain view
    palm: Array  # under something wider than a heap of dice
    covered: Array  # under something wider than one die
    reaching: Array  # the outline of something large
    loose: Array  # any other outline: dice, mostly

    @property
    def has_hand(self) -> bool:
        return bool(self.reaching.any())

    def arm(self) -> tuple[float, float] | None:
        rim = self.palm.copy()
        rim[1:-1, 1:-1] = False
        if not rim.any():
            return None
        down, across = np.argwhere(rim).mean(axis=0) - np.divide(rim.shape, 2)
        length = float(np.hypot(across, down)) or 1.0
        return float(across) / length, float(down) / length

    def parted(self, grid: Grid, dice: Sequence[Located]) -> "Foreground":
        """The scene, knowing that these are dice: a chain of them is no part of a hand."""
        drawn, discs = self.reaching | self.loose, grid.discs(dice, CLEARANCE)
        deep_inside = shrunk(self.covered, CLEARANCE)
        covered = _broad(self.covered & ~discs, _BROAD) | (grown(deep_inside, 0.4) & discs)
        reaching = _long_outlines(drawn & ~discs, covered)
        return replace(self, covered=covered, reaching=reaching, loose=drawn & ~reaching)


class Floor:
    """How the tray looks with no dice in it. Marks, the strip and things left lying are floor."""

    def __init__(self, picture: Picture, dice: Sequence[Located]) -> None:
        self._grid = picture.grid
        self._exposure: Array = np.zeros(3, np.int16)
        self._keep(_painted_over(picture.light, self._grid.discs(dice, _FOOTPRINT)))
        self._furniture = np.zeros(self._grid.shape, bool)  # large things that count as floor
        self._beneath = self._light  # the floor as it was before they came

    def learn(self, picture: Picture, dice: Sequence[Located], covered: Array) -> None:
        """Takes the picture as the floor. Under dice, the old floor stands if it still fits."""
        hidden = self._grid.discs(dice, _FOOTPRINT)
        difference = self._difference(picture)
        beneath = np.where(self._furniture[..., None], self._beneath, self._light)
        self._beneath = beneath + self._exposure
        self._furniture |= grown(covered, 0.5)
        changed = (strongest(np.abs(difference)) > _DIFFERENT) & ~hidden
        stale = [die for die in dice if self._grid.share(changed, die, 1.5) > 0.35]
        light = np.where(hidden[..., None], picture.light - difference, picture.light)
        self._keep(_painted_over(light, self._grid.discs(stale, _FOOTPRINT)))
        self._exposure = np.zeros(3, np.int16)

    def uncover(self, picture: Picture) -> None:
        """A hand that rested long enough to become floor must leave no ghost when it goes."""
        if not self._furniture.any():
            return
        light = picture.light - self._offset(picture)
        then, now = (strongest(np.abs(light - floor)) for floor in (self._beneath, self._light))
        bare = self._furniture & (then < _DIFFERENT) & (then < now)
        self._keep(np.where(bare[..., None], self._beneath, self._light))
        self._furniture &= ~bare

    def scene(self, picture: Picture, dice: Sequence[Located]) -> Foreground:
        """`dice` are those known to be in plain view."""
        difference = self._difference(picture)
        unexplained = ~self._grid.discs(dice, _FOOTPRINT)
        # Where something has gone there is a difference too, but no edge in the picture.
        drawn = outlines(difference, self._edges) & (picture.edges > _VISIBLE_EDGE) & unexplained
        changed = (strongest(np.abs(difference)) > _DIFFERENT) & unexplained
        solid = closed(changed | drawn, 0.12)
        covered = _broad(solid, _BROAD)
        reaching = _long_outlines(drawn, covered)
        # A hand of the floor's own colour shows nothing but its outline.
        enclosed = closed(reaching, _HAND) if reaching.any() else reaching
        bare = unexplained & ~enclosed & ~closed(solid, 0.4)
        return Foreground(
            bare, _broad(solid, _PALM), covered | enclosed, reaching, drawn & ~reaching
        )

    def _keep(self, light: Array) -> None:
        self._light, self._edges = light, steepness(light)

    def _offset(self, picture: Picture) -> Array:
        """The change of exposure and white balance. An arm and its shadow can hide most of the
        floor, so what is still lit as in the last frame has the first say."""
        sample = (picture.light[::5, ::5] - self._light[::5, ::5]).reshape(-1, 3)
        as_before = sample[strongest(np.abs(sample - self._exposure)) < _DIFFERENT]
        self._exposure = middle(as_before if 4 * len(as_before) > len(sample) else sample)
        return self._exposure

    def _difference(self, picture: Picture) -> Array:
        return np.asarray(picture.light - self._light - self._offset(picture))


def _broad(mask: Array, half_width: float) -> Array:
    return np.asarray(grown(shrunk(mask, half_width), half_width + 0.25) & mask)


def _long_outlines(drawn: Array, covered: Array) -> Array:
    """The outlines that are long, and that either come in from outside or bound something large."""
    count, labels, boxes = clumps(grown(drawn, 0.12))
    long = np.hypot(boxes[:, cv2.CC_STAT_WIDTH], boxes[:, cv2.CC_STAT_HEIGHT]) > _LONG * CELLS
    anchored = np.zeros(count, bool)
    for part in (labels[0], labels[-1], labels[:, 0], labels[:, -1], labels[covered]):
        anchored[part] = True
    return np.asarray((long & anchored).take(labels) & drawn)


def _painted_over(light: Array, holes: Array) -> Array:
    """Fills the holes with the floor around them."""
    if not holes.any():
        return light
    known = (~holes).astype(np.float32)[..., None]
    side = (3 * CELLS + 1,) * 2
    around = cv2.blur(light * known, side) / (cv2.blur(known, side)[..., None] + 1e-6)
    return np.where(holes[..., None], around.astype(np.int16), light)
