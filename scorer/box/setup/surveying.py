"""The camera's job during set-up."""

import math
from dataclasses import replace
from functools import partial
from typing import Protocol

from hardware.protocols import Adjustable, Camera, NoFocus
from scorer.box.camera.tray_camera import hold_still
from scorer.box.inbox import Inbox
from vision.arrays import Frame
from vision.calibrate.calibration import Box, Calibration
from vision.calibrate.empty import EmptyTray
from vision.calibrate.outline import Outline, find_tray
from vision.calibrate.survey import Survey, survey
from vision.read.reader import MIN_DIE_PX, Reader

ENOUGH_DICE = 3
_BETWEEN_SURVEYS = 0.25  # seconds
_STILL = 0.01  # of the frame


class Surveyor(Protocol):
    """The pages, as the camera's thread sees them. It reads the values and posts the calls."""

    calibration: Calibration

    def surveyed(self, job: "Surveying", seen: Survey, outline: Outline | None) -> None: ...

    def adjusted(
        self, job: "Surveying", floor_level: float | None, focus: float | None, failed: bool
    ) -> None: ...


class Surveying:
    """With `tray` it looks for the tray, and with `dice` it reads the dice in it.

    With `adjust` it also meters and focuses, once, when dice lie still: an empty tray gives a lens
    nothing to focus on. With `hunt` it first focuses on the whole tray if it sees no dice, since
    they may be too blurred to notice.
    """

    def __init__(
        self,
        pages: Surveyor,
        inbox: Inbox,
        empty: EmptyTray,
        *,
        tray: bool,
        dice: bool,
        adjust: bool = False,
        hunt: bool = False,
    ) -> None:
        self._pages, self._inbox, self._empty = pages, inbox, empty
        self._tray, self._dice, self._adjust, self._hunt = tray, dice, adjust, hunt
        self._boxes: list[Box] = []
        self._due = 0.0
        self.can_focus = False

    def begin(self, camera: Camera, reader: Reader) -> None:
        self._camera, self._reader = camera, reader
        self.can_focus = isinstance(camera, Adjustable)
        hold_still(camera, self._pages.calibration)

    def see(self, frame: Frame, now: float) -> None:
        if now < self._due:
            return
        calibration = replace(self._pages.calibration, symbol_face=None)  # logos must show as such
        seen = survey(frame, calibration, self._reader if self._dice else None)
        outline = find_tray(seen.preview) if self._tray else None
        self._empty.look(frame, seen)
        self._inbox.post(partial(self._pages.surveyed, self, seen, outline))
        before, self._boxes = self._boxes, seen.boxes()
        if self._hunt and len(self._boxes) < ENOUGH_DICE:
            if self._focus_on([calibration.tray])[1]:
                self._inbox.post(partial(self._pages.adjusted, self, None, None, True))
        elif self._adjust and _lie_still(before, self._boxes):
            self._adjust_to(self._boxes, calibration.tray)
        self._hunt = False
        self._due = self._inbox.clock() + _BETWEEN_SURVEYS

    def _adjust_to(self, dice: list[Box], tray: Box) -> None:
        """The exposure comes first, because burnt-out dice have no edges to focus on."""
        camera = self._camera
        floor_level = camera.meter(tray, dice) if isinstance(camera, Adjustable) else None
        focus, failed = self._focus_on(dice)
        self._adjust = False
        self._inbox.post(partial(self._pages.adjusted, self, floor_level, focus, failed))

    def _focus_on(self, boxes: list[Box]) -> tuple[float | None, bool]:
        """The focus, and whether the search for it failed."""
        if not isinstance(self._camera, Adjustable):
            return None, False
        try:
            return self._camera.find_focus(boxes), False
        except NoFocus:
            return None, True


def with_dice_of(seen: Survey, calibration: Calibration) -> Calibration:
    """Their size, and from their tilts how the camera leans."""
    die_px = seen.die_px and max(seen.die_px, MIN_DIE_PX)
    return replace(calibration, die_px=die_px, plane=seen.plane)


def _lie_still(before: list[Box], now: list[Box]) -> bool:
    stayed = sum(any(math.dist(box, other) < 2 * _STILL for other in before) for box in now)
    return stayed >= ENOUGH_DICE and stayed >= len(now) - 1
