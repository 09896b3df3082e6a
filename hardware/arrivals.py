"""The short queue between a camera, which does not wait, and a reader that may be slow."""

import bisect
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from hardware.protocols import FPS, Frame, HardwareError

Decode = Callable[[], Frame | None]  # None for a damaged picture

BACKLOG = 1.0  # seconds of frames that a reader may still catch up on
MOST_BYTES = 42_000_000  # in the queue: a second of 1280x720 frames that are not packed
_TOO_LATE = 2.0  # seconds on the way, beyond those of the quickest frame
_LATE_FOR = 1.0  # seconds of only such frames, after which the sender's clock is not believed
_DRIFT = 0.001  # by which two clocks may part each second
_LONGEST_HOLD = 0.4  # seconds for which a frame waits for earlier ones
_DISORDER_LASTS = 10.0
_TOO_SOON = 0.7 / FPS  # after the last frame read, so that a faster camera is thinned


class _Waiting(NamedTuple):
    stamp: float  # on the sender's clock
    decode: Decode
    size: int  # the bytes that it holds


class Arrivals:
    """Frames go in as they arrive, and are read in the order and with the times of their capture.

    The sender's clock is tied to ours by the frame that came quickest. A frame is decoded only
    when it is read, so one that is dropped costs nothing. A slow reader falls behind by `BACKLOG`
    at most, and catches up when its frames become cheap again.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.captured_at = -math.inf
        self._clock = clock
        self._news = threading.Condition()
        self._next: Frame | None = None
        self._failure: Exception | None = None
        self.forget_clock()

    def forget_clock(self) -> None:
        """For another sender, or one whose clock has jumped."""
        with self._news:
            self._waiting: list[_Waiting] = []
            self._overtaken: deque[tuple[float, float]] = deque(maxlen=2 * FPS)  # when, how late
            self._offset, self._heard_at = math.inf, self._clock()
            self._late_since: float | None = None
            self._newest = self._last_read = -math.inf

    def lateness(self, stamp: float) -> float:
        """Notes that a frame with this stamp has just arrived, and says how long it was held up."""
        with self._news:
            now = self._clock()
            self._offset = min(self._offset + _DRIFT * (now - self._heard_at), now - stamp)
            self._heard_at, late = now, now - stamp - self._offset
            if late < _TOO_LATE:
                self._late_since = None
            elif self._late_since is None:
                self._late_since = now
            elif now > self._late_since + _LATE_FOR:
                self._stay_late()
            return late

    def add(self, decode: Decode, stamp: float | None, size: int = 0) -> None:
        """A frame with no stamp counts as captured now."""
        with self._news:
            stamp = self._clock() if stamp is None else stamp
            if (late := self.lateness(stamp)) >= _TOO_LATE:
                return
            if stamp < self._newest:
                self._overtaken.append((self._clock(), min(late, _LONGEST_HOLD)))
            self._newest = max(self._newest, stamp)
            if stamp > self._last_read:
                waiting = _Waiting(stamp, decode, size)
                bisect.insort(self._waiting, waiting, key=lambda each: each.stamp)
                self._thin()
                self._news.notify_all()

    def fail(self, failure: Exception) -> None:
        """The reader gets it after the last frame."""
        with self._news:
            self._failure = failure
            self._news.notify_all()

    def wait(self, seconds: float) -> bool:
        deadline = self._clock() + seconds
        while self._next is None and (decode := self._take(deadline)):
            self._next = decode()
        return self._next is not None

    def read(self) -> Frame:
        while not self.wait(1.0):
            pass
        frame, self._next = self._next, None
        assert frame is not None
        return frame

    def _stay_late(self) -> None:
        self.forget_clock()

    def _hold(self) -> float:
        """Nothing, unless frames have lately overtaken each other."""
        since = self._clock() - _DISORDER_LASTS
        return max((late for at, late in self._overtaken if at > since), default=0.0)

    def _thin(self) -> None:
        """The newest always stays, since it may be the last."""
        oldest, kept = self._newest - self._hold() - BACKLOG, list[_Waiting]()
        for each in self._waiting[:-1]:
            before = kept[-1].stamp if kept else self._last_read
            if each.stamp >= max(oldest, before + _TOO_SOON):
                kept.append(each)
        self._waiting[:-1] = kept
        while len(self._waiting) > 1 and sum(each.size for each in self._waiting) > MOST_BYTES:
            del self._waiting[self._least_missed()]

    def _least_missed(self) -> int:
        """The place of the frame that would leave the smallest gap."""
        stamps = [self._last_read, *(each.stamp for each in self._waiting)]
        return min(range(len(self._waiting) - 1), key=lambda n: stamps[n + 2] - stamps[n])

    def _take(self, deadline: float) -> Decode | None:
        with self._news:
            while (due := self._due()) > (now := self._clock()):
                if self._failure and not self._waiting:
                    raise self._failure
                if now >= deadline:
                    return None
                self._news.wait(min(due, deadline) - now)
            self._last_read, decode, _ = self._waiting.pop(0)
            # A quicker frame moves the offset back, but time must go on.
            self.captured_at = max(self._last_read + self._offset, self.captured_at + 0.001)
            return decode

    def _due(self) -> float:
        if not self._waiting:
            return math.inf
        stamp = self._waiting[0].stamp
        if stamp < self._last_read + _TOO_SOON:
            stamp = self._last_read + 2 * _TOO_SOON  # by when a better one should have come
        elif stamp < self._last_read + 2 * _TOO_SOON:
            return -math.inf  # no frame that is still on its way could be read before it
        return stamp + self._offset + self._hold()


class Receiver(Arrivals):
    """Arrivals that a thread of its own fetches, until it is closed or fails."""

    def __init__(self) -> None:
        super().__init__()
        self._open = True
        self._thread = threading.Thread(target=self._run, name="receiver", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._open = False
        self._thread.join()

    def _receive(self) -> None:
        """Adds frames while `_open`. It must not wait for more than a few seconds at a time."""
        raise NotImplementedError

    def _run(self) -> None:
        try:
            self._receive()
            self.fail(HardwareError("the camera is closed"))
        except Exception as error:  # raised again on the reader's thread
            self.fail(error)
