"""A hand seen from above: fingers, palm and forearm as rounded strokes."""

import cv2
import numpy as np

from vision.arrays import Array, Random
from vision.lab.render.texture import blend, hsv, multiply, noise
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


def draw_hand(
    canvas: Array, tip: Array, angle: float, die_px: float, skin: Array, rng: Random
) -> Array:
    """Paints a hand with its shadow, and returns its opacity."""
    shape = canvas.shape[:2]
    height, nails = np.zeros(shape, np.float32), np.zeros(shape, np.uint8)
    for start, end, width in _FINGERS + _ARM:
        limb = np.array([start, end]) @ turn(angle).T * die_px + tip
        if width <= 1:  # a finger
            limb[0] += rng.normal(0, 0.3, 2) * die_px
            nail = np.array([limb[0], limb[0] + (limb[1] - limb[0]) * 0.06], np.int32)
            cv2.polylines(nails, [nail], False, 255, max(int(width * die_px * 0.6), 1))
        mask = np.zeros(shape, np.uint8)
        cv2.polylines(mask, [limb.astype(np.int32)], False, 255, max(int(width * die_px), 1))
        np.maximum(height, cv2.distanceTransform(mask, cv2.DIST_L2, 3), out=height)
    solid = (height > 0).astype(np.float32)
    soft = cv2.blur(solid, (int(die_px * 0.6) + 1,) * 2)
    offset = np.array([[1, 0, die_px * 0.5], [0, 1, die_px * 0.3]])
    multiply(canvas, 1 - 0.35 * cv2.warpAffine(soft, offset, shape[::-1]))
    light = 0.45 + 0.55 * np.sqrt(np.minimum(height / (0.45 * die_px), 1))
    creases = np.exp(-((noise(rng, shape, die_px * 1.5, die_px * 0.7) * 12) ** 2))
    light *= 1 - creases * rng.uniform(0, 0.3) + noise(rng, shape, 9) * rng.uniform(0, 0.06)
    colour = np.asarray(skin * light[..., None], np.float32)
    if rng.random() < 0.6:
        varnish = skin * 0.5 + 0.45 if rng.random() < 0.7 else hsv(rng.random(), 0.8, rng.random())
        blend(colour, varnish, cv2.blur(nails, (3, 3)) / np.float32(255))
    alpha = cv2.blur(solid, (3, 3))
    blend(canvas, colour, alpha)
    return alpha
