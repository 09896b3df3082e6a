"""Finds, among the views that set-up has had, one of the tray with nothing in it."""

import base64
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.calibrate.calibration import Calibration
from vision.calibrate.shapes import floor_of
from vision.calibrate.survey import Survey, shrunk
from vision.steady.remembered import with_view

_WIDTH = 960  # pixels, at most
_MOST_VIEWS = 8
_FEWEST_DICE = 3
_MOST_PRINTED = 2  # things on the floor that may pass for dice
_CHANGED = 30  # grey levels
_STILL = 0.002  # the share of the picture that may change
_AROUND = 1.5  # die edges from its middle, for a die and its shadow
_LEFT_OVER = 0.25  # of a die's area, which may differ away from the dice


class _View(NamedTuple):
    preview: Frame
    jpeg: bytes


class EmptyTray:
    """Nobody is asked if the tray is empty. A view is believed if only the dice have come since.

    One thread may `look` while another asks.
    """

    def __init__(self) -> None:
        self._views: tuple[_View, ...] = ()
        self._last: Frame | None = None

    def look(self, frame: Frame, seen: Survey) -> None:
        """Remembers each new sight that holds still."""
        last, self._last = self._last, seen.preview
        if last is None or len(seen.dice) >= _FEWEST_DICE or not _alike(last, seen.preview):
            return
        if self._views and _alike(self._views[-1].preview, seen.preview):
            return
        jpeg = cv2.imencode(".jpg", shrunk(frame, min(frame.shape[1], _WIDTH)))[1].tobytes()
        self._views = (*self._views, _View(seen.preview, jpeg))[-_MOST_VIEWS:]

    def kept_in(self, calibration: Calibration, seen: Survey) -> Calibration:
        """With the pictures that set-up keeps: the view now, and if there was one the empty one."""
        best, most = None, max(len(seen.dice) - _MOST_PRINTED, _FEWEST_DICE)
        for view in self._views:
            if (come := _dice_come(view.preview, seen, calibration)) >= most:
                best, most = base64.b64encode(view.jpeg).decode(), come
        return replace(with_view(calibration, seen.view, seen.frame_size), empty=best)


def _dice_come(before: Frame, seen: Survey, calibration: Calibration) -> int:
    """How many of the dice are new. It is 0 if anything else in the tray has changed as well."""
    if before.shape != seen.preview.shape or not seen.die_px:
        return 0
    changed, (height, width) = _changed(before, seen.preview), before.shape[:2]
    scale = width / seen.frame_size[0]
    bare, come = np.zeros((height, width), np.uint8), 0
    cv2.fillConvexPoly(bare, floor_of(calibration, (width, height)).astype(np.int32), (1,))
    for die in seen.dice:
        x, y, size = round(die.x * scale), round(die.y * scale), die.size * scale
        come += cv2.getRectSubPix(changed, (max(round(size), 1),) * 2, (x, y)).mean() > 0.1
        cv2.circle(bare, (x, y), round(_AROUND * size), (0,), cv2.FILLED)
    return 0 if (changed * bare).sum() > _LEFT_OVER * (seen.die_px * scale) ** 2 else int(come)


def _alike(first: Frame, second: Frame) -> bool:
    return first.shape == second.shape and bool(_changed(first, second).mean() < _STILL)


def _changed(first: Frame, second: Frame) -> Array:
    """1 where they differ, once a change of exposure is allowed for."""
    gain = (np.median(second, axis=(0, 1)) + 1) / (np.median(first, axis=(0, 1)) + 1)
    difference = np.abs(np.minimum(first * gain, 255) - second).max(axis=2)
    return np.asarray(difference > _CHANGED, np.float32)
