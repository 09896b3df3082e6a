"""Where pips sit on a face, and whether points seen in an image fit that pattern."""

import itertools
import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.read.inputs import CLOSE_UP_DIE_PX, LOGO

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
_FAINT, _PLAIN = 0.05, 0.35  # the heat of a possible pip, and of one as likely as not
_STEEPNESS = 4
_NEIGHBOURS = np.ones((5, 5), np.uint8)


@dataclass(frozen=True)
class Count:
    """What the pips on a face say. Both are indexed as the face network's faces are."""

    chances: Array  # from how plain each pip is; none at all means a logo
    spelled: int  # the face whose pattern they form, or LOGO if they form none


def count(heat: Array, middle: Array) -> Count:
    """From a heat map, and the pixel in it where the middle of the face lies."""
    peaks = (heat >= cv2.dilate(heat, _NEIGHBOURS)) & (heat > _FAINT)
    rows, columns = np.nonzero(peaks)
    heats = heat[rows, columns].tolist()
    plain = np.array([columns, rows]).T[[each > _PLAIN for each in heats]]
    fitting = len(plain) in LAYOUT and fits((plain - middle) / CLOSE_UP_DIE_PX, len(plain))
    # The odds of each number: the plainest so many are pips, and the rest are not.
    odds = [1.0]
    for each in (sorted(heats, reverse=True) + [_FAINT] * 6)[:6]:
        odds.append(odds[-1] * (each / _PLAIN) ** _STEEPNESS)
    return Count(np.array(odds[1:] + odds[:1]) / sum(odds), len(plain) - 1 if fitting else LOGO)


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
