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
from vision.steady.repeats import Repeats
from vision.steady.steadier import Steadier

TOO_DARK = 28  # the brightest grey level in a view that cannot be read
_BLACK = 4
_GLANCE = (96, 72)
_CHANGED = 14  # levels, in any part of a glance; noise is less
_BLURRED = 0.05  # die edges by which the tray's edges have spread
DICE_ACROSS = 18  # a guess for a view whose dice have not been measured


@dataclass(frozen=True)
class Glimpse:
    frame: Frame | None  # steadied; None if not even movement can be made out in it
    fault: Blindness | None = None
    knocked: bool = False
    was_frozen_for: float = 0.0  # seconds, which has only now come to light


class Sight:
    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._repeats = Repeats()
        self._steadier: Steadier | None = None
        self._judged: Frame | None = None  # the glance at the last frame that was looked into
        self._usual = math.inf  # grey level of the tray when it was last lit
        self._last: tuple[Frame | None, Glimpse] = None, Glimpse(None)

    def of(self, frame: Frame, now: float) -> Glimpse:
        frozen = self._repeats.frozen(frame, now)
        seen, glimpse = self._last
        if frame is seen and glimpse.fault not in (Blindness.LOST, Blindness.FROZEN):
            return Glimpse(glimpse.frame, glimpse.fault)
        glance = cv2.blur(cv2.resize(frame, _GLANCE, interpolation=cv2.INTER_NEAREST), (2, 2))
        if self._too_dark(glance):
            glimpse = Glimpse(None, Blindness.DARK)
        elif frozen:
            glimpse = Glimpse(None, Blindness.FROZEN)
        else:
            glimpse = self._steadied(frame, glance, now)
        self._last = frame, glimpse
        return replace(glimpse, was_frozen_for=self._repeats.hidden)

    def rest(self, steadied: Frame, dice: Sequence[Die]) -> None:
        """The tray has come to rest, with these dice in it."""
        if self._steadier and self._steadier.blur < _BLURRED / 2:
            self._steadier.rest(steadied, dice)

    def _steadied(self, frame: Frame, glance: Frame, now: float) -> Glimpse:
        die_px = self._calibration.die_px or max(frame.shape[:2]) / DICE_ACROSS
        self._steadier = steadier = self._steadier or Steadier(self._calibration, frame, die_px)
        steadied = steadier.steadied(frame, now, self._changed(glance))
        if steadier.lost:
            smeared = trouble.blur_of_all(steadied, die_px) > 2 * _BLURRED
            return Glimpse(None, Blindness.BLURRED if smeared else Blindness.LOST)
        if not steadier.shows_all:
            return Glimpse(None, Blindness.OUT_OF_VIEW)
        fault = Blindness.BLURRED if steadier.blur > _BLURRED else None
        return Glimpse(steadied, fault, steadier.knocked)

    def _changed(self, glance: Frame) -> bool:
        changed = self._judged is None or cv2.absdiff(glance, self._judged).max() > _CHANGED
        if changed:
            self._judged = glance
        return bool(changed)

    def _too_dark(self, glance: Frame) -> bool:
        """Dark felt with no dice on it is not darkness: the felt itself must have dimmed."""
        sample = np.sort(glance[::6, ::6], axis=None)
        brightest, usual = int(glance.max()), int(sample[len(sample) // 2])
        dimmed = math.isfinite(self._usual) and usual < self._usual / 2
        if brightest < _BLACK or (brightest < TOO_DARK and dimmed):
            return True
        self._usual = usual
        return False
