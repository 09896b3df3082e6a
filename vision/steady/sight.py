"""The verdict on each frame: the calibrated view of the tray, and why it cannot be trusted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Frame
from vision.calibrate.calibration import Calibration
from vision.infer.reports import Blindness
from vision.read import trouble
from vision.read.reading import Die
from vision.steady.repeats import HICCUP, Repeats
from vision.steady.steadier import Steadier
from vision.steady.view import View

TOO_DARK = 28  # the brightest grey level in a view that cannot be read
_BLACK = 4
_SAMPLES = 5.7  # along a die's edge
_CHANGED = 12  # levels, in any part of a glance; noise is less
_BLURRED = 0.05  # die edges by which the tray's edges have spread
DICE_ACROSS = 18  # a guess for a view whose dice have not been measured


@dataclass(frozen=True)
class Glimpse:
    view: View | None  # None if not even movement can be made out in it
    fault: Blindness | None = None
    knocked: bool = False
    changed: bool = True  # if not, a tray that was at rest needs no closer look
    held: float = 0.0  # seconds for which each picture is shown, in slow motion


class Sight:
    """A sparse sample of each frame is all that it takes to see that nothing has happened."""

    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._repeats = Repeats()
        self._steadier: Steadier | None = None
        self._judged: Frame = np.zeros(0, np.uint8)  # the last glance that was looked into
        self._usual = math.inf  # grey level of the tray when it was last lit
        self._dark = False
        self._last: tuple[Frame | None, Glimpse] = None, Glimpse(None)

    def of(self, frame: Frame, now: float, small: Frame | None = None) -> Glimpse:
        seen, glimpse = self._last
        if frame is seen:
            self._repeats.replayed()
            if glimpse.fault not in (Blindness.LOST, Blindness.FROZEN):
                return replace(glimpse, knocked=False, changed=False)
        samples = self._sample(frame)
        frozen = (
            0 if frame is seen else self._repeats.frozen_for(cv2.extractChannel(samples, 1), now)
        )
        if 0 < frozen < HICCUP:
            return replace(glimpse, knocked=False, changed=False, held=self._repeats.held)
        changed = self._changed(cv2.blur(samples, (2, 2)))
        if self._dark or frozen:
            glimpse = Glimpse(None, Blindness.DARK if self._dark else Blindness.FROZEN)
        else:
            glimpse = self._steadied(frame, small, changed, now)
        self._last = frame, glimpse
        return glimpse

    def rest(self, view: View, dice: Sequence[Die]) -> None:
        """The tray has come to rest, with these dice in it and no hand."""
        if self._steadier and self._steadier.blur < _BLURRED / 2:
            self._steadier.rest(view.frame, dice)

    def _die_px(self, frame: Frame) -> float:
        return self._calibration.die_px or max(frame.shape[:2]) / DICE_ACROSS

    def _sample(self, frame: Frame) -> Frame:
        calibrated = max(self._calibration.frame_size or frame.shape[:2])
        zoom = _SAMPLES / self._die_px(frame) * calibrated / max(frame.shape[:2])
        width, height = (max(round(n * zoom), 8) for n in frame.shape[1::-1])
        return cv2.resize(frame, (width, height), interpolation=cv2.INTER_NEAREST)

    def _steadied(self, frame: Frame, small: Frame | None, changed: bool, now: float) -> Glimpse:
        die_px = self._die_px(frame)
        self._steadier = steadier = self._steadier or Steadier(self._calibration, frame, die_px)
        view = steadier.steadied(frame, small, now, changed)
        if steadier.lost:
            smeared = trouble.blur_of_all(view.frame, die_px) > 2 * _BLURRED
            return Glimpse(None, Blindness.BLURRED if smeared else Blindness.LOST)
        if not steadier.shows_all:
            return Glimpse(None, Blindness.OUT_OF_VIEW)
        fault = Blindness.BLURRED if steadier.blur > _BLURRED else None
        return Glimpse(view, fault, steadier.knocked, changed, self._repeats.held)

    def _changed(self, glance: Frame) -> bool:
        alike = glance.shape == self._judged.shape
        if alike and cv2.norm(glance, self._judged, cv2.NORM_INF) <= _CHANGED and not self._dark:
            return False
        self._judged, self._dark = glance, self._too_dark(glance)
        return True

    def _too_dark(self, glance: Frame) -> bool:
        """Dark felt with no dice on it is not darkness: the felt itself must have dimmed."""
        sample = np.sort(glance[::9, ::9], axis=None)
        brightest, usual = int(glance.max()), int(sample[len(sample) // 2])
        dimmed = math.isfinite(self._usual) and usual < self._usual / 2
        if brightest < _BLACK or (brightest < TOO_DARK and dimmed):
            return True
        self._usual = usual
        return False
