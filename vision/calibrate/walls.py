"""Whether the wall nearest a leaning camera hides dice that lie against it."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.read.plane import Plane

_LEANING = math.radians(12)
_STEPS = 8  # samples along a die's edge
_OWN_EDGE, _TALLEST = 0.3, 3.5  # die edges from the outline, between which a wall is looked for
_THICKEST = 1.2
_AN_EDGE = 0.09  # of the brightness
_TOO_MUCH = 0.25  # of a die's top face; more takes in its pips


def near_wall_hides_dice(frame: Frame, floor: Array, plane: Plane, die_px: float) -> bool:
    """The near wall cannot be measured, but the far one shows its whole height."""
    middle = floor.mean(axis=0)
    if plane.slant(*middle) < _LEANING:
        return False
    away = np.array(plane.tilt(*middle)) / plane.slant(*middle)
    distances = (floor - middle) @ away
    far, near = middle + away * distances.max(), middle + away * distances.min()
    size = die_px * plane.scale(far[0], far[1], (middle[0], middle[1]))
    height = _wall_shown(frame, far, away, size) / math.sin(plane.slant(*far))
    return bool((height - 1) * math.tan(away @ plane.tilt(*near)) > _TOO_MUCH)


def _wall_shown(frame: Frame, outline: Array, away: Array, die_px: float) -> float:
    """The inner face of the far wall, in die edges. The outline is at its foot, or at its rim."""
    inside = np.diff(_edges(frame, outline, -away, die_px), prepend=0).max(initial=0)
    outside = _edges(frame, outline, away, die_px)
    rim_is_outside = len(outside) >= 2 and outside[1] - outside[0] < _THICKEST
    return float(max(inside, outside[0] if rim_is_outside else 0))


def _edges(frame: Frame, start: Array, heading: Array, die_px: float) -> Array:
    """How many die edges away the long edges across this heading are."""
    distances = np.arange(_OWN_EDGE, _TALLEST, 1 / _STEPS)
    sideways = np.linspace(-3, 3, 3 * _STEPS)[:, None] * heading[::-1] * (1, -1)
    points = (start + (distances[:, None, None] * heading + sideways) * die_px).astype(np.float32)
    band = cv2.remap(
        frame, points[..., 0], points[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )
    levels = np.log(np.median(band, axis=1) + 24)
    steep = np.abs(levels[2:] - levels[:-2]).max(axis=1) > _AN_EDGE
    return np.asarray(distances[2:-1][steep[1:] & ~steep[:-1]] + 1 / _STEPS)
