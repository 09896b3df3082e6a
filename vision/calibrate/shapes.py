"""The calibrated tray and its keep strip, as polygons in a frame's pixels."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.calibrate.calibration import Box, Calibration, corners_of

Size = tuple[int, int]  # width and height
_AROUND = np.linspace(0, 2 * np.pi, 48, endpoint=False)


def floor_of(calibration: Calibration, size: Size) -> Array:
    if not calibration.rounded:
        return placed(calibration.tray, calibration, size)
    first, last = np.reshape(calibration.tray, (2, 2))
    oval = (first + last + np.column_stack([np.cos(_AROUND), np.sin(_AROUND)]) * (last - first)) / 2
    return np.asarray(oval * size, np.float32)


def strip_of(calibration: Calibration, size: Size) -> Array | None:
    return None if calibration.strip is None else placed(calibration.strip, calibration, size)


def placed(part: Box, calibration: Calibration, size: Size) -> Array:
    """A part of the tray's box, bent as that box must be to meet the tray's corners."""
    points: Array = np.array([corners_of(part)], np.float32)
    if calibration.corners:
        box, corners = np.array([corners_of(calibration.tray), calibration.corners], np.float32)
        points = cv2.perspectiveTransform(points, cv2.getPerspectiveTransform(box, corners))
    return np.asarray(points[0] * size, np.float32)


def depth(polygon: Array, x: float, y: float) -> float:
    """How many pixels inside it the point lies; negative outside."""
    return cv2.pointPolygonTest(polygon, (float(x), float(y)), True)
