"""Dice of unknown size."""

import math
import statistics
from collections import deque
from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Frame
from vision.read.reader import MIN_DIE_PX, Reader
from vision.steady.sight import DICE_ACROSS
from vision.steady.view import View
from vision.track.picture import Grid, Picture

# Seconds.
_BETWEEN_SEARCHES = 0.4
_REMEMBERED = 2.5


class Sizing:
    """Waits for the first dice in order to measure them, and keeps the frames of their coming."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._frames: deque[tuple[float, Frame]] = deque()  # as JPEG, to spare memory
        self._previous: Picture | None = None
        self._searched_at = -math.inf
        self._then = -math.inf
        self.busy = True

    @property
    def begun(self) -> bool:
        return self._previous is not None

    def measure(self, frame: Frame, now: float) -> float | None:
        height, width = frame.shape[:2]
        picture = Picture(View(frame), Grid(max(width, height) / DICE_ACROSS, 0, 0, width, height))
        moved = self._previous is None or bool(picture.moved_since(self._previous).any())
        if not self.busy and not moved:
            self._then = now
            return None
        if not self.busy:  # the frame before the movement shows the tray as it lay
            self._frames = deque([(self._then - _REMEMBERED / 2, self._frames[-1][1])])
            self._frames.append((self._then, self._frames[0][1]))
        self._previous, self._then, self.busy = picture, now, True
        self._frames.append((now, cv2.imencode(".jpg", frame)[1]))
        while self._frames[0][0] < now - _REMEMBERED:
            self._frames.popleft()
        if moved and now - self._searched_at < _BETWEEN_SEARCHES:
            return None
        self._searched_at, self.busy = now, moved
        sizes = [die.size for die in self._reader.read(frame).dice if not die.doubt]
        return max(statistics.median(sizes), MIN_DIE_PX) if sizes else None

    def replay(self) -> Iterator[tuple[float, Frame]]:
        while self._frames:
            then, jpeg = self._frames.popleft()
            yield then, np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
