"""Live pictures from this computer's webcams, so that a player can pick one."""

import threading
import time

from hardware.protocols import Frame, HardwareError
from hardware.webcam import Webcam, numbers

_UNWATCHED = 3.0  # seconds, after which the webcams are let go and their lights go out
_LOOK_AGAIN = 3.0


class Previews:
    """Webcams are open only while somebody asks for their pictures. Safe from any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: dict[int, Webcam] = {}
        self._pictures: dict[int, Frame] = {}
        self._look_at = 0.0
        self._closer: threading.Timer | None = None

    def pictures(self, in_use: int | None) -> tuple[dict[int, Frame], bool]:
        """By number, and whether any webcam has yet to answer. It never waits for one."""
        with self._lock:
            if time.monotonic() > self._look_at:  # one may be plugged in at any time
                self._open |= {n: Webcam(n) for n in set(numbers()) - {in_use, *self._open}}
                self._look_at = time.monotonic() + _LOOK_AGAIN
            for number, webcam in list(self._open.items()):
                try:
                    while webcam.wait(0):
                        self._pictures[number] = webcam.read()
                except HardwareError:  # most numbers have no webcam
                    self._open.pop(number).close()
                    self._pictures.pop(number, None)
            self._close_later()
            return dict(self._pictures), len(self._open) > len(self._pictures)

    def close(self) -> None:
        with self._lock:
            for webcam in self._open.values():
                webcam.close()
            self._open, self._pictures, self._look_at = {}, {}, 0.0

    def _close_later(self) -> None:
        if self._closer:
            self._closer.cancel()
        self._closer = threading.Timer(_UNWATCHED, self.close)
        self._closer.daemon = True
        self._closer.start()
