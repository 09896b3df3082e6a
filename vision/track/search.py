"""Chooses where the reader looks for dice. Searching all of every frame would cost too much."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Array, Frame
from vision.read.reader import Reader
from vision.read.reading import Die, Spot
from vision.track.bounds import Bounds
from vision.track.floor import Foreground
from vision.track.picture import CELLS, Picture, clumps, grown, shrunk

_FEWEST_CELLS = 10  # of outline; a pale die showing one pip has more


class Search:
    """Looks at small things that move, and once at anything that has moved and then held still."""

    def __init__(self, reader: Reader, bounds: Bounds, symbol_face: int | None) -> None:
        self.symbol_face = symbol_face
        self._reader, self._bounds = reader, bounds
        self._unexamined = np.zeros((0, 0), bool)

    def read(self, frame: Frame, spots: Sequence[Spot], strays: bool = False) -> list[Die]:
        """The dice at these spots and, if asked for, the die-like things that cannot be read."""
        if not spots:
            return []
        flat = self._bounds.plane.tilt if self._bounds.plane else None
        reading = self._reader.examine(frame, spots, self.symbol_face, flat=flat)
        dice = [*reading.dice, *(reading.strays if strays else reading.logos)]
        return [die for die in dice if not self._bounds.is_side_of_an_outsider(die)]

    def changes(self, picture: Picture, scene: Foreground, moving: Array) -> list[Spot]:
        if self._unexamined.shape != moving.shape:
            self._unexamined = np.zeros_like(moving)
        self._unexamined |= moving
        # A die that a hand has only just uncovered is still joined to the hand's outline.
        still = ~grown(moving, 0.25)
        # So is one that it has only just thrown, but that one sticks out.
        lumps = grown(shrunk(scene.reaching & ~scene.palm, 0.25), 0.12)
        wanted = self._unexamined & (scene.loose | (scene.reaching & still) | lumps)
        self._unexamined &= ~still
        return [spot for area in self._areas(wanted) for spot in self._find(picture, area)]

    def everywhere(self, picture: Picture) -> list[Spot]:
        return self._find(picture, (0, 0, *picture.grid.shape[::-1]))

    def _areas(self, wanted: Array) -> list[tuple[int, int, int, int]]:
        """Boxes of cells around the clumps in the mask."""
        if np.count_nonzero(wanted) < _FEWEST_CELLS:
            return []
        count, labels, boxes = clumps(grown(wanted, 0.75))
        large = boxes[np.bincount(labels[wanted], minlength=count) >= _FEWEST_CELLS].tolist()
        return [(left, top, left + across, top + down) for left, top, across, down in large]

    def _find(self, picture: Picture, area: tuple[int, int, int, int]) -> list[Spot]:
        grid, spare = picture.grid, CELLS // 4
        (across, down), (left, top, right, bottom) = grid.cell_px, area
        within = (
            round(grid.left + (left - spare) * across),
            round(grid.top + (top - spare) * down),
            round(grid.left + (right + spare) * across),
            round(grid.top + (bottom + spare) * down),
        )
        die_px = self._bounds.die_px_at((within[0] + within[2]) / 2, (within[1] + within[3]) / 2)
        spots = self._reader.find(picture.frame, die_px, within)
        return [spot for spot in spots if self._bounds.holds(spot)]
