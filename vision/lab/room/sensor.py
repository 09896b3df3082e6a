"""What a cheap camera does to the picture in front of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Frame

_SPARE = 47  # pixels by which the pattern of noise is larger than a frame, so that it can move
_TRAIL = 40  # the most grey levels by which the last frame can pull a pixel
_SETTLES = 0.35  # seconds in which automatic exposure goes most of the way


@dataclass(frozen=True)
class Optics:
    shutter: float = 1 / 100  # seconds
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)  # the share of blue, green and red light
    blotches: float = 0.0  # the size of the noise's grain, in pixels
    smoothing: float = 0.0  # the share of the last frame that lingers where little has changed
    automatic: float = 0.0  # how fully the exposure makes up for a darker picture, from 0 to 1


class Sensor:
    """Develops one exposure after another. `noise` is in grey levels."""

    def __init__(self, size: tuple[int, int], noise: float, optics: Optics) -> None:
        self._optics = optics
        self._noise = _noise(size, noise, optics.blotches) if noise else ()
        self._tint = np.full((*size[::-1], 3), np.multiply(optics.tint, 255)).astype(np.uint8)
        self._last: Frame | None = None
        self._usual = self._then = 0.0
        self._gain: float = 1.0
        self._trail = np.full_like(self._tint, _TRAIL)

    def develop(self, frame: Frame, t: float, count: int) -> Frame:
        """With no noise and no faults, the frame comes back as the same object."""
        optics = self._optics
        if optics.automatic or min(optics.tint) < 1:
            frame = cv2.multiply(frame, self._tint, scale=self._exposure(frame, t) / 255)
        if self._noise:
            top, left = divmod(count * 613 % _SPARE**2, _SPARE)
            here = np.s_[top : top + frame.shape[0], left : left + frame.shape[1]]
            brighter, darker = (levels[here] for levels in self._noise)
            frame = cv2.subtract(cv2.add(frame, brighter), darker)
        if optics.smoothing:
            frame = self._last = self._smoothed(frame)
        return frame

    def _exposure(self, frame: Frame, t: float) -> float:
        level = float(frame[::16, ::16].mean()) + 1
        self._usual = self._usual or level
        wanted: float = min(self._usual / level, 3) ** self._optics.automatic
        self._gain += (wanted - self._gain) * min((t - self._then) / _SETTLES, 1)
        self._then = t
        return self._gain

    def _smoothed(self, frame: Frame) -> Frame:
        """Small changes linger most, so noise is calmed and what moves leaves a faint trail."""
        if self._last is None:
            return frame
        near = cv2.min(
            cv2.max(self._last, cv2.subtract(frame, self._trail)), cv2.add(frame, self._trail)
        )
        return cv2.addWeighted(frame, 1 - self._optics.smoothing, near, self._optics.smoothing, 0)


def _noise(size: tuple[int, int], spread: float, blotches: float) -> tuple[Frame, Frame]:
    shape = size[1] + _SPARE, size[0] + _SPARE, 3
    levels: Array = np.random.default_rng(0).standard_normal(shape, np.float32)
    if blotches:
        levels = cv2.GaussianBlur(levels, (0, 0), blotches)
        levels = levels / levels.std()
    levels = np.rint(levels * spread)
    return levels.clip(0).astype(np.uint8), (-levels).clip(0).astype(np.uint8)
