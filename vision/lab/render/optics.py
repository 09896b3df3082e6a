"""The room's light and the camera's faults, applied to a finished scene."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.lab.render.texture import hsv, log_uniform, multiply, noise


def light_room(canvas: Array, rng: Random, harshness: float = 1.0) -> None:
    shape = canvas.shape[:2]
    gain = np.exp(noise(rng, shape, rng.uniform(80, 250)) * rng.uniform(0, 0.3))
    if rng.random() < 0.25:  # hard-edged shadows and sunbeams
        patches = noise(rng, shape, rng.uniform(30, 150), rng.uniform(30, 150))
        gain *= 1 + np.clip(patches * rng.uniform(2, 12), 0, 1) * rng.uniform(-0.65, 0.6)
    if rng.random() < 0.12 * harshness:
        gain *= _bars(rng, shape)
    if rng.random() < 0.12:
        gain *= _head(rng, shape)
    multiply(canvas, gain)
    if rng.random() < 0.2:  # veiling glare
        veil = np.clip(noise(rng, shape, 120) + 0.3, 0, 1.5) * rng.uniform(0, 0.22)
        canvas += veil[..., None]
    if rng.random() < 0.12:  # a lamp that the white balance does not make up for
        canvas *= hsv(rng.uniform(0, 0.12), rng.uniform(0.3, 0.75), rng.uniform(1, 1.4))
    elif rng.random() < 0.5:
        canvas *= hsv(rng.random(), rng.uniform(0, 0.7) ** 2, 1)
    if rng.random() < 0.1:
        canvas[:] = (canvas @ rng.dirichlet((3, 3, 3)).astype(np.float32))[..., None]
    if rng.random() < 0.65:  # the camera sets its own exposure
        canvas *= min(0.9 / max(float(np.quantile(canvas[::4, ::4], 0.99)), 0.01), 4)
    chance = rng.random()
    dim, bright = chance < 0.2 * harshness, chance > 1 - 0.18 * harshness
    low, high = (0.1, 0.6) if dim else (1.2, 2.5) if bright else (0.7, 1.2)
    canvas *= rng.uniform(low, high)


def _head(rng: Random, shape: tuple[int, ...]) -> Array:
    """The shadow of someone who leans over the tray, as a gain."""
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    (y, x), radius = rng.uniform(-0.2, 1.2, 2) * shape, max(shape) * rng.uniform(0.3, 0.9)
    inside = radius - np.hypot(columns - x, (rows - y) * rng.uniform(0.7, 1.3))
    return np.asarray(1 - np.clip(inside / log_uniform(rng, 2, 50), 0, 1) * rng.uniform(0.4, 0.88))


def _bars(rng: Random, shape: tuple[int, ...]) -> Array:
    """The shadow of a blind or a railing, as a gain."""
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    angle, pitch = rng.uniform(0, math.tau), math.tau / log_uniform(rng, 14, 160)
    wave = np.sin((columns * math.cos(angle) + rows * math.sin(angle)) * pitch + rng.uniform(0, 7))
    shadow = np.clip((wave - rng.uniform(-0.4, 0.5)) / pitch / log_uniform(rng, 0.5, 5), 0, 1)
    return np.asarray(1 - shadow * rng.uniform(0.35, 0.82))


def photograph(canvas: Array, rng: Random, harshness: float = 1.0) -> Frame:
    """Blur, tone curve, sensor noise, smoothing, sharpening and JPEG."""
    image: Array = cv2.GaussianBlur(canvas, (0, 0), log_uniform(rng, 0.3, 0.5 + 1.2 * harshness))
    if rng.random() < 0.04 * harshness:  # out of focus
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(1.5, 3.3) * harshness)
    if rng.random() < 0.08 * harshness:
        image = cv2.blur(image, (int(rng.integers(1, 6)), int(rng.integers(1, 6))))
    if rng.random() < 0.3:
        image += (image - cv2.GaussianBlur(image, (0, 0), 1.8)) * rng.uniform(0.3, 1.3)
    grain = log_uniform(rng, 0.002, 0.004 + 0.03 * harshness) * min(1, 0.3 + 2 * image.mean())
    image += (rng.random(image.shape, dtype=np.float32) - 0.5) * np.float32(grain * 3.5)
    curve = (np.arange(256) / 255) ** log_uniform(rng, 0.75, 1.35)
    if rng.random() < 0.2 * harshness:  # the punchy contrast of a cheap camera
        curve += (0.5 - 0.5 * np.cos(curve * math.pi) - curve) * rng.uniform(0.5, 1.5)
    frame = cv2.LUT(to_frame(image), (curve.clip(0, 1) * 255).astype(np.uint8))
    if rng.random() < 0.15 * harshness:
        frame = _as_a_phone_would(frame, rng)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(95 - 55 * harshness, 97))]
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", frame, quality)[1], cv2.IMREAD_COLOR))


def _as_a_phone_would(frame: Frame, rng: Random) -> Frame:
    """In poor light a phone smears colour, irons out faint detail, and sharpens what is left."""
    grainy = cv2.add(frame, rng.normal(0, rng.uniform(1, 7), frame.shape), dtype=cv2.CV_8U)
    smooth = cv2.bilateralFilter(grainy, 5, rng.uniform(15, 70), 3)
    planes = cv2.cvtColor(smooth, cv2.COLOR_BGR2YCrCb)
    soft, edge = cv2.GaussianBlur(planes, (0, 0), rng.uniform(1, 2.5)), rng.uniform(0, 1)
    soft[..., 0] = cv2.addWeighted(planes, 1 + edge, soft, -edge, 0)[..., 0]
    return cv2.cvtColor(soft, cv2.COLOR_YCrCb2BGR)


def to_frame(canvas: Array) -> Frame:
    return cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255)
