"""Spares the finder the bare floor, which is most of a tray and would be most of its work."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Array
from vision.read.inputs import FINDER_STRIDE

_DETAIL = 5.6  # the faintest rendered dice reach about 7
_CONTEXT = np.ones((5, 5), np.uint8)  # the finder's cells that are kept round any detail
_WORTHWHILE = 0.75  # of the whole picture
_NOTHING = -20


def where_detailed(finder: Callable[[Array], Array], whole: Array) -> Array:
    """The finder's four maps, from one run on the parts with any detail, laid side by side.

    The sides of `whole` are multiples of the finder's stride.
    """
    busy = cv2.dilate(_detailed_cells(whole), _CONTEXT)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(busy)
    boxes = stats[1:, :4].tolist()
    height = max((down for _, _, _, down in boxes), default=0)
    if height * sum(across for _, _, across, _ in boxes) > _WORTHWHILE * busy.size:
        return finder(whole)
    maps = np.full((4, *busy.shape), _NOTHING, np.float32)
    if not boxes:
        return maps
    parts = []
    for left, top, across, down in boxes:
        first = min(max(top - (height - down) // 2, 0), len(busy) - height)
        parts.append((slice(first, first + height), slice(left, left + across)))
    found = finder(np.hstack([whole[_pixels(rows), _pixels(columns)] for rows, columns in parts]))
    for label, (rows, columns) in enumerate(parts, 1):
        own = labels[rows, columns] == label
        np.copyto(maps[:, rows, columns], found[..., : own.shape[1]], where=own)
        found = found[..., own.shape[1] :]
    return maps


def _detailed_cells(whole: Array) -> Array:
    """Where the picture bends both across and down, as at a pip or a corner, but not a wall."""
    across, down = (np.abs(cv2.Sobel(whole, cv2.CV_32F, n, 2 - n, ksize=5)) for n in (2, 0))
    detailed = (np.minimum(across, down) > _DETAIL).reshape(-1, FINDER_STRIDE, whole[0].size)
    return np.asarray(
        detailed.any(axis=1).reshape(len(detailed), -1, 3 * FINDER_STRIDE).any(axis=2), np.uint8
    )


def _pixels(cells: slice) -> slice:
    return slice(cells.start * FINDER_STRIDE, cells.stop * FINDER_STRIDE)
