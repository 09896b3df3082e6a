"""What the three networks take and give. Training and reading share this, so they cannot drift."""

import math
from enum import IntEnum

import cv2
import numpy as np

from vision.arrays import Array, Frame

FINDER_DIE_PX = 16
FINDER_STRIDE = 4
CLOSE_UP_PX = 48
CLOSE_UP_DIE_PX = 27
PIP_STRIDE = 4
PIP_MARGIN = 4  # the pip network is spared this much of each side of a close-up

# Channels of the face network's output.
CONDITION, TILT, OFFSET, SCALE = slice(6, 10), slice(10, 12), slice(12, 14), 14
FACE_OUTPUTS = 16
FACE = [0, 1, 2, 3, 4, 5, 15]
LOGO = 6  # the last of the faces

MIDDLE = (CLOSE_UP_PX - 1) / 2
_RADIUS = np.hypot(*(np.mgrid[:CLOSE_UP_PX, :CLOSE_UP_PX] - MIDDLE)) / 12 - 1.5
_CORE = slice(10, CLOSE_UP_PX - 10)


class Condition(IntEnum):
    NOT_A_DIE = 0
    CLEAR = 1
    COVERED = 2
    STACKED = 3


def shrink(image: Frame, width: int, height: int) -> Frame:
    """Resize without aliasing. Exact halving is several times faster than a general area filter."""
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        rows, columns = image.shape[0] // 2, image.shape[1] // 2
        even = image[: 2 * rows, : 2 * columns]
        image = cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA)
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR)


def finder_input(small: Frame) -> Array:
    """Channels last. The square root lifts shadows, and the gain a dim room."""
    gain = 1 / max(float(small.max()), 40.0)
    table = np.sqrt(np.arange(256, dtype=np.float32) * gain) * 4 - 2
    return cv2.LUT(small, table.astype(np.float32))


def turn(angle: float, mirrored: bool = False) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[-cos, sin], [sin, cos]] if mirrored else [[cos, -sin], [sin, cos]])


def close_up(image: Frame, x: float, y: float, size: float, turned: Array) -> Frame:
    """The die at (x, y), turned and scaled to the standard size; beyond the frame is flat grey."""
    fine = 2 * CLOSE_UP_PX
    zoom = 2 * CLOSE_UP_DIE_PX / size
    if zoom < 0.5:
        reach = int(fine / zoom * 0.75)
        left, top = max(int(x) - reach, 0), max(int(y) - reach, 0)
        window = image[top : max(int(y) + reach, 1), left : max(int(x) + reach, 1)]
        if window.size:
            image = cv2.resize(
                window,
                (max(round(window.shape[1] * zoom), 1), max(round(window.shape[0] * zoom), 1)),
                interpolation=cv2.INTER_AREA,
            )
            x, y, zoom = (x - left + 0.5) * zoom - 0.5, (y - top + 0.5) * zoom - 0.5, 1.0
    linear = turned * zoom
    matrix = np.column_stack([linear, (fine - 1) / 2 - linear @ (x, y)])
    warped = cv2.warpAffine(image, matrix, (fine, fine), borderValue=(64, 64, 64))
    return cv2.resize(warped, (CLOSE_UP_PX, CLOSE_UP_PX), interpolation=cv2.INTER_AREA)


def for_pips(close: Array) -> Array:
    return close[PIP_MARGIN:-PIP_MARGIN, PIP_MARGIN:-PIP_MARGIN]


def close_up_input(crop: Frame) -> Array:
    """Channels last: colours scaled by the die's own contrast, and the distance from the middle."""
    mean, spread = cv2.meanStdDev(crop[_CORE, _CORE])
    gain = 1 / (math.hypot(*spread[:, 0]) / math.sqrt(3) + 4)
    mix = np.eye(4, dtype=np.float32)
    mix[:3, 3] = -mean[:, 0]
    result = cv2.transform(crop.astype(np.float32), mix * gain).clip(-5, 5)
    result[..., 3] = _RADIUS
    return result
