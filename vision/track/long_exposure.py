"""Many frames of a still tray, as one picture with less noise."""

import cv2
import numpy as np

from vision.arrays import Array, Frame

_WORTH_READING = (4, 8, 16, 32)  # frames; more would hardly lessen the noise


class LongExposure:
    def __init__(self) -> None:
        self._sum: Array | None = None
        self._last: Frame | None = None
        self._count = 0

    def add(self, frame: Frame) -> Frame | None:
        """The mean so far, whenever it has become enough better to be read again."""
        if frame is self._last or self._count == _WORTH_READING[-1]:
            return None
        self._last, self._count = frame, self._count + 1
        self._sum = frame.astype(np.uint16) if self._sum is None else self._sum + frame
        if self._count not in _WORTH_READING:
            return None
        return cv2.convertScaleAbs(self._sum, alpha=1 / self._count)
