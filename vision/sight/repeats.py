"""Tells a frozen picture from a still tray."""

import math

import numpy as np

from vision.arrays import Frame

_STRIDE = 7  # pixels between samples; it shares no factor with a codec's blocks
_LIVELY = 0.3  # the share of the samples that a sensor's noise changes from frame to frame
_STIRRED = 0.002  # the share that changes much, when something moves
_MUCH = 40  # levels

# Seconds.
_SETTLING = 0.8  # a codec that is going to repeat a still picture has begun to by now
_HICCUP = 0.35  # a stream may send a frame twice to keep up its rate


class Repeats:
    """A sensor never gives the same picture twice, but a codec may send a still tray so.

    Therefore a repeat is a freeze only if the camera has shown that it does not do that, or if the
    picture stopped dead while something was moving.
    """

    def __init__(self) -> None:
        self._frame: Frame | None = None
        self._samples = np.zeros(0, np.int16)
        self._changed_at = -math.inf
        self._lively_since = math.inf  # since when a still tray has differed in every frame
        self._never_repeats = self._was_moving = self._stirred = False

    def frozen(self, frame: Frame, now: float) -> bool:
        """The very same array is no repeat: a replay shows it again to let time pass."""
        if frame is self._frame:
            self._lively_since, self._was_moving, self._never_repeats = math.inf, False, False
            return False
        before, samples = self._samples, frame[::_STRIDE, ::_STRIDE, 1].astype(np.int16)
        self._frame, self._samples = frame, samples
        change = np.abs(samples - before) if samples.shape == before.shape else samples
        if not change.any():
            return self._never_repeats or self._was_moving
        stirred = np.count_nonzero(change > _MUCH) > _STIRRED * change.size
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
        self._changed_at = now
        return False
