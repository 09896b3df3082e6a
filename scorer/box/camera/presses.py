"""Keeps presses in order with the frames, which may be a second behind the table."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

_CAUGHT_UP = 0.1  # seconds; frames come about this far apart
LONGEST_WAIT = 2.5  # seconds; by then the box knows if the frames have stopped


class _Held(NamedTuple):
    at: float
    post: Callable[[], None]
    ends_a_press: bool


class HeldPresses:
    """Each waits until the frames captured before it have been seen. Safe from any thread."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.delay = 0.0  # seconds for which the last press waited
        self._clock, self._lock = clock, threading.Lock()
        self._held: deque[_Held] = deque()

    def hold(self, post: Callable[[], None], ends_a_press: bool = False) -> None:
        """A button comes up as late as it went down, so a tap stays a tap and a hold a hold."""
        self._held.append(_Held(self._clock(), post, ends_a_press))

    def release(self, seen_until: float) -> None:
        """`seen_until` is when the last frame seen was captured, or infinite if none is coming."""
        with self._lock:
            while self._held and self._is_due(self._held[0], seen_until):
                held = self._held.popleft()
                if not held.ends_a_press:
                    self.delay = self._clock() - held.at if seen_until < math.inf else 0.0
                held.post()

    def _is_due(self, held: _Held, seen_until: float) -> bool:
        waited = self._clock() - held.at
        if held.ends_a_press and seen_until < math.inf:
            return waited >= self.delay
        return held.at <= seen_until + _CAUGHT_UP or waited >= LONGEST_WAIT
