"""Chooses a camera's exposure for dice in a tray.

A camera's own metering brightens dark felt until white dice burn out, and it follows every hand.
So the floor is held at one grey level instead: the level that it has while the dice look right.
The dice then look right in any light, even if the tray was empty when the light changed.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from hardware.protocols import FPS, Box, Frame

DICE_LEVEL = 215  # of 255, for the brightest part of a die
_BURNT = 250
# Shares of full light and their grey levels, from libcamera's tuning for the Camera Module 3.
# The curve is straight in the darks, where a gamma of 2.2 would overcorrect black felt for ever.
_LIGHTS = (0, 0.03, 0.06, 0.125, 0.19, 0.25, 0.375, 0.5, 0.625, 1)
_LEVELS = (0, 35, 58, 100, 133, 158, 193, 214, 228, 255)
_CLOSE = 1.14  # ratios of light
_DRIFTED = 1.4  # much further, and the dice would burn
_PATIENCE = 2 * FPS  # frames; longer than a hand stays in view
_LARGEST_STEP = 8.0
_SPARING = 1.8  # by which burnt dice lower the light
_SPARINGS, _SPARINGS_WITHOUT_SET_UP = 2, 6  # limited, in case they are not dice
_DIMMEST_FLOOR = 40.0  # a box that starts in the dark must not try to keep the floor black
_SAMPLES_ACROSS = 96


class Meter:
    """Says by what factor to change the exposure that a frame was taken with.

    A camera obeys a few frames late. That does no harm, since each answer is about its own frame.
    """

    def __init__(self, tray: Box, floor_level: float | None) -> None:
        """With no level, the floor is kept as the first frame shows it."""
        self._tray, self._wanted = tray, floor_level
        self._adjusting = floor_level is not None
        self._sparings_left = _SPARINGS if floor_level else _SPARINGS_WITHOUT_SET_UP
        self._glare: Frame | None = None  # burnt ever since the light last changed, so not dice
        self._frames_off = 0

    def correction(self, frame: Frame) -> float | None:
        """None while the exposure should be left alone."""
        samples = _sampled(frame, self._tray)
        floor = _middle(samples)
        self._wanted = self._wanted or max(floor, _DIMMEST_FLOOR)
        if not self._adjusting:
            drifted = not _within(floor, self._wanted, _DRIFTED)
            burning = self._sparings_left > 0 and self._dice_are_burnt(samples)
            self._frames_off = self._frames_off + 1 if drifted or burning else 0
            if self._frames_off < _PATIENCE:
                return None
            self._frames_off = 0
            if drifted:
                self._glare = None
            else:  # whiter dice than it was set up with, or it was never set up
                self._wanted = level_after(min(self._wanted, floor), 1 / _SPARING)
                self._sparings_left -= 1
        self._adjusting = not _within(floor, self._wanted, _CLOSE)
        return _step(floor, self._wanted) if self._adjusting else None

    def _dice_are_burnt(self, samples: Frame) -> bool:
        burnt = samples >= _BURNT
        self._glare = burnt if self._glare is None else self._glare & burnt
        patches = cv2.erode((burnt & ~self._glare).astype(np.uint8), np.ones((2, 2), np.uint8))
        return cv2.countNonZero(patches) >= 4


def correction_for_dice(frame: Frame, dice: Sequence[Box]) -> float | None:
    """As `Meter.correction`, but by the dice themselves. A glint is too small to count."""
    level = float(np.median([np.percentile(_sampled(frame, die), 93) for die in dice]))
    return None if _within(level, DICE_LEVEL, _CLOSE) else _step(level, DICE_LEVEL)


def floor_level(frame: Frame, tray: Box) -> float:
    return _middle(_sampled(frame, tray))


def level_after(level: float, factor: float) -> float:
    """What a grey level becomes when the exposure changes by this factor."""
    return float(np.interp(_light(level) * factor, _LIGHTS, _LEVELS))


def _light(level: float) -> float:
    return float(np.interp(max(level, 1), _LEVELS, _LIGHTS))


def _sampled(frame: Frame, box: Box) -> Frame:
    """The brightest colour at points across the box, since any one colour can burn out."""
    height, width = frame.shape[:2]
    left, top = min(int(box[0] * width), width - 1), min(int(box[1] * height), height - 1)
    part = frame[top : int(box[3] * height) + 1, left : int(box[2] * width) + 1]
    step = max(part.shape[1] // _SAMPLES_ACROSS, 1)
    points = part[::step, ::step]
    return np.maximum(np.maximum(points[..., 0], points[..., 1]), points[..., 2])


def _middle(samples: Frame) -> float:
    """The mean of the middle fifth: as steady as a median, and finer on black felt."""
    ranked = np.sort(samples, axis=None, kind="stable")
    return max(float(ranked[ranked.size * 2 // 5 : ranked.size * 3 // 5 + 1].mean()), 1.0)


def _within(level: float, wanted: float, ratio: float) -> bool:
    """On the blackest felt the nearest whole level may be as close as the picture can get."""
    return abs(level - wanted) <= 0.5 or 1 / ratio <= _light(level) / _light(wanted) <= ratio


def _step(level: float, wanted: float) -> float:
    factor = _light(wanted) / _light(level)
    if level >= _BURNT:  # there is no telling how far over it is
        factor /= 2
    return float(np.clip(factor, 1 / _LARGEST_STEP, _LARGEST_STEP))
