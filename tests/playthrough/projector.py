"""Shows a film in real time, as a camera's sensor would see it."""

import threading
import time

import cv2
import numpy as np

from benchmarks.film import Film
from hardware.protocols import FPS

_AT_REST = 0.6  # seconds after a throw, when the hand is away
_FREEZE = 8.0
MISHAPS = {
    "turn": lambda frame: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE),
    "shrink": lambda frame: cv2.resize(frame, None, fx=0.75, fy=0.75),
    "freeze": lambda frame: frame,
}


class Projector:
    """It holds the empty tray or the first throw for set-up, and then plays.

    A mishap begins once the first throw has come to rest, and a freeze just before the last.
    """

    def __init__(self, folder, mishap=None):
        self.film, self.began = Film(folder), None
        self.rests = [throw["t"] for throw in self.film.truth["throws"]]
        self._mishap, self._stopped = mishap, threading.Event()
        thrown = Film(folder)
        thrown.wind_to(self.rests[0] + _AT_REST)
        self._thrown = thrown.read()
        self.frame = self._still = self.film.read()
        self._noise = np.random.default_rng(0).integers(0, 3, (7, *self.frame.shape), np.uint8)

    def start(self, show):
        self._thread = threading.Thread(target=self._run, args=[show])
        self._thread.start()

    def throw(self):
        self._still = self._thrown

    def pick_up(self):
        self._still = self.film.read()

    def play(self):
        self.began = time.time() - self.film.start

    def close(self):
        self._stopped.set()
        self._thread.join()

    def _run(self, show):
        while not self._stopped.wait(-(time.time() - (self.began or 0)) % (1 / FPS)):
            now = time.time() - self.began if self.began else -1
            if not (self._mishap == "freeze" and 0 < now - (self.rests[-1] - 1.6) < _FREEZE):
                self.frame = self._frame_at(now)
            show(self.frame)

    def _frame_at(self, now):
        self.film.wind_to(now)
        noise = self._noise[round(time.time() * FPS) % len(self._noise)]
        frame = cv2.add(self.film.read() if self.began else self._still, noise)
        struck = self._mishap and now > self.rests[0] + _AT_REST
        return MISHAPS[self._mishap](frame) if struck else frame
