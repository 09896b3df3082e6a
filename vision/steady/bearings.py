"""Finds the tray again when it has moved too far for its landmarks."""

import itertools
from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.steady.landmarks import light

_CELLS = 4  # along a die's edge
_DEGREES = 3
_ZOOMS = (1.0, 0.95, 1.05, 0.9, 1.1, 0.85, 1.16)
_PLAIN_EDGE = 80
_A_KNOCK = 15  # degrees


class Bearings:
    """A coarse picture of the tray, to slide over a frame. `where` masks what belongs to it."""

    def __init__(self, picture: Frame, die_px: float, where: Array) -> None:
        self._die_px, self._size = die_px, picture.shape[1::-1]
        self._all_edges = _edges(light(picture, die_px, _CELLS))
        self._shape = self._all_edges.shape[1::-1]
        mask = cv2.resize(where.astype(np.float32), self._shape)
        self._edges = self._all_edges * mask[..., None]

    def guesses(self, motion: Array, frame_size: tuple[int, int]) -> Iterator[Array]:
        """Motions that are right but for a shift: first knocks and a phone's turns, then any."""
        turns = [_quarter_turns(self._size, frame_size, *how) for how in _PHONE_TURNS]
        yield motion
        yield from turns
        angles = sorted(range(-180, 180, _DEGREES), key=abs)
        knocks, others = angles[: 2 * _A_KNOCK // _DEGREES + 1], angles[2 * _A_KNOCK // _DEGREES :]
        for zoom, angle in (*itertools.product(_ZOOMS, knocks), *itertools.product([1], others)):
            about = cv2.getRotationMatrix2D(np.divide(self._size, 2).tolist(), angle, zoom)
            yield motion @ np.vstack([about, (0, 0, 1)])

    def shifted(self, frame: Frame, guesses: list[Array]) -> list[tuple[float, Array]]:
        """Each guess with its best shift, and how well the edges then fit."""
        levels = light(frame, self._die_px, _CELLS)
        margin = max(self._shape) // 4
        padded = self._shape[0] + 2 * margin, self._shape[1] + 2 * margin
        results = []
        for guess in guesses:
            seen = self._warped(levels, frame, guess, _shift(-margin, -margin), padded)
            fits = cv2.matchTemplate(_edges(seen), self._edges, cv2.TM_CCORR)
            _, best, _, (column, row) = cv2.minMaxLoc(fits)
            across, down = (np.array([column, row]) - margin) * self._size / self._shape
            results.append((best, guess @ _shift(across, down)))
        return results

    def likeness(self, frame: Frame, motion: Array) -> float:
        """A tray fits its own outline either way round. Its dice and its shadows do not."""
        levels = light(frame, self._die_px, _CELLS)
        seen = self._warped(levels, frame, motion, np.eye(3), self._shape)
        return float(cv2.matchTemplate(_edges(seen), self._all_edges, cv2.TM_CCORR_NORMED)[0, 0])

    def _warped(
        self, levels: Array, frame: Frame, motion: Array, shift: Array, size: tuple[int, ...]
    ) -> Array:
        to_cells = stretch(frame.shape[1::-1], levels.shape[::-1])
        matrix = to_cells @ motion @ stretch(self._shape, self._size) @ shift
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(levels, matrix[:2], size, None, flags, cv2.BORDER_REPLICATE)


_PHONE_TURNS = tuple(itertools.product(range(4), (False, True)))  # quarters, and whether squeezed


def stretch(size: tuple[int, ...], to: tuple[int, ...]) -> Array:
    across, down = np.divide(to, size)
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def _quarter_turns(
    size: tuple[int, ...], frame_size: tuple[int, ...], quarters: int, squeezed: bool
) -> Array:
    """Turned about the middle, and either cropped by the frame or squeezed into it."""
    turn = np.linalg.matrix_power(np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]]), quarters)
    turned_size = size[::-1] if quarters % 2 else size
    zoom = np.divide(frame_size, turned_size) if squeezed else np.ones(2)
    middle, new_middle = (np.subtract(each, 1) / 2 for each in (size, frame_size))
    return np.asarray(_shift(*new_middle) @ np.diag([*zoom, 1]) @ turn @ _shift(*-middle))


def _shift(across: float, down: float) -> Array:
    return np.array([[1, 0, across], [0, 1, down], [0, 0, 1]], float)


def _edges(levels: Array) -> Array:
    """The slopes across and down. Strong and faint edges count nearly alike."""
    slopes = np.dstack([cv2.Sobel(levels, cv2.CV_32F, n, 1 - n) for n in (1, 0)])
    return np.asarray(slopes / (np.linalg.norm(slopes, axis=2, keepdims=True) + _PLAIN_EDGE))
