"""One frame as set-up would have seen it. Nothing is warped or shrunk until it is asked for."""

from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.read import inputs
from vision.steady.bearings import stretch


class View:
    """`small` is the camera's own smaller copy. `motion` leads from a view of `size` to `raw`."""

    def __init__(
        self,
        raw: Frame,
        small: Frame | None = None,
        motion: Array | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        self.raw, self._small, self._motion = raw, small, motion
        self.size = size or (raw.shape[1], raw.shape[0])

    @cached_property
    def frame(self) -> Frame:
        """At full size."""
        return self.raw if self._motion is None else _warped(self.raw, self._motion, self.size)

    def window(self, box: tuple[int, int, int, int], size: tuple[int, int]) -> Frame:
        """What lies between this left, top, right and bottom, shrunk to the size."""
        left, top, right, bottom = box
        needed = self.raw.shape[1] * size[0] / (right - left)
        source = self._small
        if source is None or source.shape[1] < needed:
            source = self.raw
        if self._motion is None:
            zoom = source.shape[1] / self.raw.shape[1]
            left, top, right, bottom = (round(edge * zoom) for edge in box)
            return inputs.shrink(source[top:bottom, left:right], *size)
        while source.shape[1] >= 2 * needed:
            source = inputs.shrink(source, source.shape[1] // 2, source.shape[0] // 2)
        to_view = stretch(size, (right - left, bottom - top))
        to_view[:2, 2] += left, top
        to_source = stretch(self.raw.shape[1::-1], source.shape[1::-1])
        return _warped(source, to_source @ self._motion @ to_view, size)


def _warped(picture: Frame, motion: Array, size: tuple[int, int]) -> Frame:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(picture, motion[:2], size, None, flags, cv2.BORDER_REPLICATE))
