"""The tray with nothing in it. Print, marks, the strip and things left lying are floor."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.track.foreground import Foreground, Segmenter, network_input
from vision.track.picture import CELLS, Located, Picture, middle, steepness, strongest

FOOTPRINT = 0.95  # die edges; the radius that holds a die at any angle, with its sides
_DIFFERENT = 11  # percent of brightness, in any one colour
_THE_SAME = 0.9  # correlation


class Floor:
    def __init__(self, picture: Picture, dice: Sequence[Located]) -> None:
        self._grid, self._segmenter = picture.grid, Segmenter()
        self._exposure: Array = np.zeros(3, np.int16)
        self._light: Array = np.full_like(picture.light, middle(picture.light.reshape(-1, 3)))
        self.learn(picture, self._grid.discs(dice, FOOTPRINT))

    def learn(self, picture: Picture, hidden: Array) -> None:
        """Takes the picture as the floor. A hidden part stays, lit as the floor around it is."""
        change = picture.light - self._light
        known, side = (~hidden).astype(np.float32)[..., None], (3 * CELLS + 1,) * 2
        around = cv2.blur(change * known, side) + 0.01 * self._exposure
        around /= cv2.blur(known, side)[..., None] + 0.01
        self._light += np.where(hidden[..., None], np.rint(around).astype(np.int16), change)
        self._edges, self._exposure = steepness(self._light), np.zeros(3, np.int16)

    def foreground(self, picture: Picture) -> Foreground:
        change = picture.light - self._light
        # An arm and its shadow can hide most of the floor, so what is still lit as in the last
        # frame has the first say in how exposure and white balance have changed.
        sample = change[::7, ::7].reshape(-1, 3)
        as_before = sample[strongest(np.abs(sample - self._exposure)) < _DIFFERENT]
        self._exposure = middle(as_before if 4 * len(as_before) > len(sample) else sample)
        change = change - np.tile(self._exposure, (change.shape[1], 1))  # a whole row is quicker
        maps = network_input(change, picture.light, picture.edges, self._edges)
        return self._segmenter.foreground(self._grid, maps)

    def shows(self, picture: Picture, place: Located) -> bool:
        """Whether what the picture has at the place is the floor's own pattern."""
        seen = picture.light[self._grid.square(place, 0.6)].astype(np.float32)
        known = self._light[self._grid.square(place, 0.9)].astype(np.float32)
        alike = cv2.matchTemplate(known, seen, cv2.TM_CCOEFF_NORMED).max() > _THE_SAME
        return bool(alike and 2 * known.std(axis=(0, 1)).sum() > seen.std(axis=(0, 1)).sum())
