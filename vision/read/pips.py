"""Where pips sit on a face, and whether points seen in an image fit that pattern."""

import itertools
import math
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.read.inputs import CLOSE_UP_DIE_PX, CLOSE_UP_PX

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
LAYOUT: dict[int, tuple[tuple[int, int], ...]] = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
# Lengths are in die edges.
_OFF_CENTRE = 0.14
_MISFIT = 0.06
_REACH = (0.10, 0.58)
_FACE = 0.8  # without its rounded edges
_GLYPH = (0.55, 0.72)  # anything longer is the die's own edge
_CONVEX = 0.8  # the share of its hull that even a glinting pip fills


def locate(heat: Array, floor: float) -> Array:
    """The peaks of a heat map above `floor`, as (x, y) rows."""
    peaks = (heat >= cv2.dilate(heat, np.ones((5, 5), np.uint8))) & (heat > floor)
    rows, columns = np.nonzero(peaks)
    return np.stack([columns, rows], axis=1).astype(np.float32)


def fits(points: Array, face: int) -> bool:
    """Whether `points`, in die edges from the centre of the face, are the pattern of `face`."""
    centre = points.sum(axis=0) / face
    if len(points) != face or math.hypot(*centre) > _OFF_CENTRE:
        return False
    if face == 1:
        return True
    centred = points - centre
    if not _REACH[0] < np.hypot(*centred.T).max() < _REACH[1]:
        return False
    errors = np.abs(centred.T @ _misfits(face)).reshape(2 * face, -1)
    return bool(errors.max(axis=0).min() < _MISFIT)


@cache
def _misfits(face: int) -> Array:
    """For each way to pair points with pips, the matrix that leaves what no linear map explains.

    They are interleaved, so that one product tries them all.
    """
    layouts = np.array(list(itertools.permutations(LAYOUT[face])), np.float64)
    matrices = np.eye(face) - layouts @ np.linalg.pinv(layouts, rcond=1e-6)
    return np.asarray(matrices.transpose(2, 1, 0).reshape(face, -1), np.float32)


def is_a_glyph(close: Frame) -> bool:
    """Whether the mark in the middle of a close-up is large and hooked, as a 6 is and no pip."""
    margin = (CLOSE_UP_PX - round(_FACE * CLOSE_UP_DIE_PX)) // 2
    face = close[margin:-margin, margin:-margin]
    ink = np.abs(face - np.median(face, axis=(0, 1))).max(axis=2).astype(np.uint8)
    marks = cv2.threshold(ink, 0, 1, cv2.THRESH_OTSU)[1]
    outlines = cv2.findContours(marks, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not outlines:
        return False
    middle = len(face) / 2, len(face) / 2
    mark = max(outlines, key=lambda outline: cv2.pointPolygonTest(outline, middle, True))
    length = max(cv2.boundingRect(mark)[2:]) / CLOSE_UP_DIE_PX
    hooked = cv2.contourArea(mark) < _CONVEX * cv2.contourArea(cv2.convexHull(mark))
    return hooked and _GLYPH[0] < length < _GLYPH[1]
