"""Tells a frozen picture, or one that is shown several times over, from a still tray."""

import math

import cv2
import numpy as np

from vision.arrays import Array

_LIVELY = 0.3  # the share of the samples that a sensor's noise changes from frame to frame
_MUCH = 40  # levels
_STIRRED = 15  # samples that change much when something moves; a die has about 36

# Seconds.
_SETTLING = 0.8  # a codec that is going to repeat a still picture has begun to by now
HICCUP = 0.35  # a stream may send a frame twice to keep up its rate
_SLOWEST = 0.6  # that slow motion holds a picture
_A_HABIT = 4.0  # for which a stutter is expected to come again


class Repeats:
    """A sensor never gives the same picture twice, but a codec may send a still tray so.

    Therefore a repeat is a freeze only if the camera has shown that it does not do that, or if the
    picture stopped dead while something was moving. The tracker finds out any other freeze when it
    is over, from the dice.
    """

    def __init__(self) -> None:
        self.held = 0.0  # seconds for which each picture of a movement has lately been shown
        self._samples: Array = np.zeros(0, np.uint8)
        self._changed_at = self._stirred_at = self._stuttered_at = -math.inf
        self._lively_since = math.inf  # since when a still tray has differed in every frame
        self._never_repeats = self._was_moving = self._stirred = self._stopped_dead = False
        self._stutters = 0

    def replayed(self) -> None:
        """The very same array is no repeat: a replay shows it again to let time pass."""
        self._lively_since, self._was_moving, self._never_repeats = math.inf, False, False

    def frozen_for(self, samples: Array, now: float) -> float:
        """In seconds, if that is known.

        `samples` are single pixels of one colour, about six along a die's edge.
        """
        before, self._samples = self._samples, samples
        change = cv2.absdiff(samples, before) if samples.shape == before.shape else samples
        changed, much = int(np.count_nonzero(change)), int(np.count_nonzero(change > _MUCH))
        self._count_stutters(much, now)
        if not changed:
            return now - self._changed_at if self._never_repeats or self._was_moving else 0.0
        self._learn_habits(much >= _STIRRED, changed >= _LIVELY * change.size, now)
        self._changed_at = now
        return 0.0

    def _count_stutters(self, much: int, now: float) -> None:
        """Nothing real leaps, stops dead and leaps again, time after time."""
        if much >= _STIRRED:
            pause = now - self._stirred_at
            self._stutters = self._stutters + 1 if self._stopped_dead and pause < _SLOWEST else 0
            if self._stutters >= 3:
                self.held, self._stuttered_at = pause, now
            self._stirred_at = now
        elif now - self._stuttered_at > _A_HABIT:
            self.held = 0.0
        self._stopped_dead = much == 0

    def _learn_habits(self, stirred: bool, lively: bool, now: float) -> None:
        repeated = now - self._changed_at > HICCUP
        if repeated and not stirred:  # nothing was hidden, so it may be this camera's habit
            self._never_repeats = False
        if stirred or repeated or not lively:
            self._lively_since = math.inf
        else:
            self._lively_since = min(self._lively_since, now)
            self._never_repeats |= now - self._lively_since >= _SETTLING
        # One jump is a cut. Movement goes on from frame to frame.
        self._was_moving = stirred and self._stirred and not (repeated or self.held)
        self._stirred = stirred
