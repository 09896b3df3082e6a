"""A hand seen from above: fingers, palm and forearm as rounded strokes."""

import cv2
import numpy as np

from vision.arrays import Array, Random
from vision.lab.render.texture import blend, hsv, multiply
from vision.read.inputs import turn

# From, to and width, in die edges, with the fingertips at the origin and the arm along +y.
_FINGERS = (
    ((-1.6, 0.9), (-1.3, 3.6), 0.85),
    ((-0.55, 0.3), (-0.45, 3.6), 0.9),
    ((0.55, 0.2), (0.45, 3.6), 0.9),
    ((1.6, 0.7), (1.3, 3.6), 0.9),
    ((2.9, 3.0), (1.4, 5.5), 1.0),
)
_ARM = (((0.0, 4.6), (0.0, 5.6), 3.7), ((0.0, 6.0), (0.0, 40.0), 2.8))


def skin_tone(rng: Random) -> Array:
    return hsv(rng.uniform(0.01, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.25, 0.95))


def draw_hand(canvas: Array, tip: Array, angle: float, die_px: float, skin: Array) -> Array:
    """Paints a hand with its shadow, and returns its opacity."""
    mask = np.zeros(canvas.shape[:2], np.uint8)
    for start, end, width in _FINGERS + _ARM:
        ends = (np.array([start, end]) @ turn(angle).T * die_px + tip).astype(np.int32)
        cv2.polylines(mask, [ends], False, 255, max(int(width * die_px), 1))
    solid = mask.astype(np.float32) / 255
    soft = cv2.blur(solid, (int(die_px * 0.6) + 1,) * 2)
    offset = np.array([[1, 0, die_px * 0.5], [0, 1, die_px * 0.3]])
    multiply(canvas, 1 - 0.35 * cv2.warpAffine(soft, offset, mask.shape[::-1]))
    alpha = cv2.blur(solid, (3, 3))
    blend(canvas, skin * (0.45 + 0.55 * soft)[..., None], alpha)
    return alpha
