"""Tells a frozen picture from a still tray."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Frame

_STRIDE = 7  # pixels between samples; it shares no factor with a codec's blocks
_LIVELY = 0.3  # the share of the samples that a sensor's noise changes from frame to frame
_STIRRED = 0.002  # the share that changes much, when something moves
_MUCH = 40  # levels
_A_DIE = 9  # samples, at least

# Seconds.
_SETTLING = 0.8  # a codec that is going to repeat a still picture has begun to by now
_HICCUP = 0.35  # a stream may send a frame twice to keep up its rate


class Repeats:
    """A sensor never gives the same picture twice, but a codec may send a still tray so.

    Therefore a repeat is a freeze only if the camera has shown that it does not do that, or if the
    picture stopped dead while something was moving. Any other freeze shows when it is over: dice
    have come or gone, with no movement to bring or take them.
    """

    def __init__(self) -> None:
        self.hidden = 0.0  # seconds that the last frame has shown to have been a freeze
        self._frame: Frame | None = None
        self._samples = np.zeros(0, np.int16)
        self._changed_at = -math.inf
        self._lively_since = math.inf  # since when a still tray has differed in every frame
        self._never_repeats = self._was_moving = self._stirred = False
        self._repeated_for, self._known = 0.0, False  # the latest repeats; whether a freeze
        self._jump: tuple[Array, float] | None = None  # what changed after repeats, and how long

    def frozen(self, frame: Frame, now: float) -> bool:
        """The very same array is no repeat: a replay shows it again to let time pass."""
        self.hidden = 0.0
        if frame is self._frame:
            self._lively_since, self._was_moving, self._never_repeats = math.inf, False, False
            return False
        before, samples = self._samples, frame[::_STRIDE, ::_STRIDE, 1].astype(np.int16)
        self._frame, self._samples = frame, samples
        if samples.shape != before.shape:
            before, self._jump = np.zeros_like(samples), None
        change = np.abs(samples - before)
        self._look_back(change > _MUCH)
        if not change.any():
            self._repeated_for = now - self._changed_at
            self._known = self._never_repeats or self._was_moving
            return self._known
        if self._repeated_for > _HICCUP and not self._known:
            self._jump = change > _MUCH, self._repeated_for
        self._learn_habits(change, now)
        self._changed_at, self._repeated_for = now, 0.0
        return False

    def _look_back(self, moving: Array) -> None:
        if self._jump and _has_an_island(self._jump[0], moving):
            self.hidden = self._jump[1]
        self._jump = None

    def _learn_habits(self, change: Array, now: float) -> None:
        stirred = bool(np.count_nonzero(change > _MUCH) > _STIRRED * change.size)
        repeated = now - self._changed_at > _HICCUP
        if repeated and not stirred:  # nothing was hidden, so it may be this camera's habit
            self._never_repeats = False
        if stirred or repeated or np.count_nonzero(change) < _LIVELY * change.size:
            self._lively_since = math.inf
        else:
            self._lively_since = min(self._lively_since, now)
            self._never_repeats |= now - self._lively_since >= _SETTLING
        # One jump is a cut. Movement goes on from frame to frame.
        self._was_moving, self._stirred = stirred and self._stirred and not repeated, stirred


def _has_an_island(jumped: Array, moving: Array) -> bool:
    """Whether something changed at once, clear of the picture's edge, and has not moved since."""
    count, labels = cv2.connectedComponents(cv2.dilate(jumped.view(np.uint8), np.ones((3, 3))))
    parts = labels.astype(int)
    sizes = np.bincount(parts[jumped], minlength=count)
    for explained in (parts[0], parts[-1], parts[:, 0], parts[:, -1], parts[moving]):
        sizes[explained] = 0
    return bool(sizes.max() >= _A_DIE)
