"""A frame shrunk until a die has a standard size, and how two such pictures differ.

Comparisons use the logarithm of brightness. That turns exposure, flicker and soft shadows into
smooth offsets, so that only a real outline makes a sharp difference.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.calibrate.calibration import Box
from vision.steady.view import View

CELLS = 8  # cells of a map along a die's edge
FINE = 2 * CELLS  # pixels along a die's edge, in the picture that shows its pips

_MARGIN = 1.5  # die edges watched around the tray
_BLACK = 24  # added before the logarithm, so that noise in the dark stays small
_PERCENT = np.rint(100 * np.log(np.arange(256) + _BLACK)).astype(np.int16)
_SHARP = 14  # percent of brightness, across three cells
_ABOVE_NOISE = 2.5
_SQUARE = np.ones((3, 3), np.uint8)


class Located(Protocol):
    """Anything with a position in the frame's pixels."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


@dataclass(frozen=True)
class Grid:
    """The part of the frame that is watched, divided into cells. A map has one value a cell."""

    die_px: float
    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(tray: Box, die_px: float, width: int, height: int) -> "Grid":
        """`tray` is in pixels."""
        margin = _MARGIN * die_px
        left = int(np.clip(tray[0] - margin, 0, width - 1))
        top = int(np.clip(tray[1] - margin, 0, height - 1))
        right = int(np.clip(tray[2] + margin, left + 1, width))
        bottom = int(np.clip(tray[3] + margin, top + 1, height))
        return Grid(die_px, left, top, right, bottom)

    @cached_property
    def shape(self) -> tuple[int, int]:
        down, across = self.bottom - self.top, self.right - self.left
        rows, columns = (max(round(n * CELLS / self.die_px / 2), CELLS) * 2 for n in (down, across))
        return rows, columns

    @cached_property
    def cell_px(self) -> tuple[float, float]:
        return (self.right - self.left) / self.shape[1], (self.bottom - self.top) / self.shape[0]

    def cell(self, place: Located, split: int = 1) -> tuple[int, int]:
        """The column and row of a place, with each cell split that many times each way."""
        column = int((place.x + 0.5 - self.left) / self.cell_px[0] * split)
        row = int((place.y + 0.5 - self.top) / self.cell_px[1] * split)
        return (
            min(max(column, 0), self.shape[1] * split - 1),
            min(max(row, 0), self.shape[0] * split - 1),
        )

    def place(self, column: float, row: float, split: int = 1) -> tuple[float, float]:
        """The pixel in the middle of a cell."""
        across, down = (px / split for px in self.cell_px)
        return self.left + (column + 0.5) * across - 0.5, self.top + (row + 0.5) * down - 0.5

    def square(self, place: Located, reach: float) -> tuple[slice, slice]:
        """The cells within `reach` die edges of the place."""
        (column, row), n = self.cell(place), round(reach * CELLS)
        return slice(max(row - n, 0), row + n + 1), slice(max(column - n, 0), column + n + 1)

    def share(self, mask: Array, place: Located, reach: float = 0.4) -> float:
        """How much of the mask is set around the place."""
        part = mask[self.square(place, reach)]
        return np.count_nonzero(part) / int(part.size)

    def discs(self, places: Iterable[Located], radius: float) -> Array:
        mask = np.zeros(self.shape, np.uint8)
        for place in places:
            cv2.circle(mask, self.cell(place), round(radius * CELLS), 1, -1)
        return mask > 0


class Picture:
    """One frame, at the scales that the tracker works in."""

    def __init__(self, view: View, grid: Grid) -> None:
        rows, columns = grid.shape
        self.view, self.grid = view, grid
        box = grid.left, grid.top, grid.right, grid.bottom
        self.fine = view.window(box, (2 * columns, 2 * rows))
        self.light = light_of(cv2.resize(self.fine, (columns, rows), interpolation=cv2.INTER_AREA))

    @cached_property
    def edges(self) -> Array:
        return steepness(self.light)

    def patch(self, place: Located, half: int) -> Array:
        """The square of fine pixels that reaches `half` each way from the place."""
        column, row = self.grid.cell(place, 2)
        square = cv2.getRectSubPix(self.fine, (2 * half + 3, 2 * half + 3), (column, row))
        return cv2.GaussianBlur(square, (3, 3), 0.8)[1:-1, 1:-1]

    def moved_since(self, earlier: "Picture") -> Array:
        """Where the change is sharp, beyond what noise or a trembling camera would make it."""
        sharpness = steepness(self.light - earlier.light)
        least = max(_SHARP, int(_ABOVE_NOISE * middle(sharpness[::5, ::5].ravel())))
        return np.asarray(sharpness > least + (np.minimum(self.edges, earlier.edges) >> 1))


def light_of(cells: Frame) -> Array:
    return cv2.LUT(cv2.GaussianBlur(cells, (3, 3), 0.6), _PERCENT)


def middle(values: Array) -> Array:
    """The median along the first axis, at a fraction of the cost of NumPy's."""
    return np.asarray(np.partition(values, len(values) // 2, axis=0)[len(values) // 2])


def steepness(light: Array) -> Array:
    return strongest(cv2.morphologyEx(light, cv2.MORPH_GRADIENT, _SQUARE))


def strongest(channels: Array) -> Array:
    return np.asarray(np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2]))


def grown(mask: Array, die_edges: float) -> Array:
    side = 2 * round(die_edges * CELLS) + 1
    return cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)).view(bool)


def apart(one: Located, other: Located, die_px: float) -> float:
    """In die edges."""
    return math.hypot(one.x - other.x, one.y - other.y) / die_px
