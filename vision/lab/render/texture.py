"""Random colours and noise. Colours are BGR from 0 to 1."""

import colorsys

import cv2
import numpy as np

from vision.arrays import Array, Random


def bgr(blue: float, green: float, red: float) -> Array:
    return np.array([blue, green, red], np.float32)


def hsv(hue: float, saturation: float, value: float) -> Array:
    return bgr(*colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1])


def any_colour(rng: Random) -> Array:
    return hsv(rng.random(), rng.random() ** 0.7, rng.uniform(0.08, 1))


def noise(rng: Random, shape: tuple[int, ...], across: float, down: float | None = None) -> Array:
    """Smooth noise of about unit spread, with features `across` by `down` pixels."""
    coarse = (int(shape[0] / (down or across)) + 2, int(shape[1] / across) + 2)
    field = rng.standard_normal(coarse, dtype=np.float32)
    return cv2.resize(field, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def log_uniform(rng: Random, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def blend(canvas: Array, colour: Array, alpha: Array) -> None:
    canvas += (colour - canvas) * alpha[..., None]


def multiply(canvas: Array, gain: Array) -> None:
    canvas *= cv2.cvtColor(np.asarray(gain, np.float32), cv2.COLOR_GRAY2BGR)
