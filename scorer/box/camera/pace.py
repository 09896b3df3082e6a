"""Whether this computer keeps up with dice in the air."""

from collections import deque

# Seconds of work on a frame, on average. A throw lasts about one, and must be seen several times.
TOO_SLOW, _QUICK_ENOUGH = 0.2, 0.15
_FRAMES = 40  # a few throws' worth on a slow board
_STALL = 0.6  # no frame counts for more, so that a sleeping laptop is not called slow


class Workload:
    def __init__(self) -> None:
        self.too_slow = False
        self._times: deque[float] = deque(maxlen=_FRAMES)

    def took(self, seconds: float) -> None:
        """For a frame in which something moved. Still ones are cheap on any computer."""
        self._times.append(min(seconds, _STALL))
        limit = _QUICK_ENOUGH if self.too_slow else TOO_SLOW
        self.too_slow = sum(self._times) / _FRAMES > limit
