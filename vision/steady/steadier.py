"""Undoes a knock, a turn or a change of size, so that the tracker sees the calibrated view."""

import itertools
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.calibrate.calibration import WHOLE, Calibration
from vision.calibrate.shapes import floor_of
from vision.read import inputs
from vision.read.reading import Die
from vision.steady.bearings import Bearings
from vision.steady.landmarks import LOG, TREMBLE, Fix, Landmarks, moved
from vision.steady.remembered import stored_view
from vision.steady.view import View

# Die edges.
_A_KNOCK = 0.3
_WALLS = 1.8  # each side of the tray's outline
_MAY_BE_CUT = 1.0  # of a corner of the tray, by the edge of the frame

# Shares of the landmarks.
_SECURE = 0.4  # in every direction; an arm and its shadow hide less
_SHADED = 0.2  # what a head's shadow leaves of them, with an arm too
_CONVINCING = 0.55  # of a place that a search has found
_PROOF = 0.9

_MUCH_ALIKE = 0.6  # correlation of the edges of two whole pictures
_GUESSES = 10  # that are tried on one frame
_RECOLOURED = 10  # percent, in the colour of most of a picture

# Seconds.
_BETWEEN_SEARCHES = 3.0  # once every guess has failed
_BETWEEN_FIXES = 1.0  # while things move, but the tray's edges seem not to


class Steadier:
    """Follows the tray from the view that set-up stored or, without one, from the first frame."""

    def __init__(self, calibration: Calibration, first: Frame, die_px: float) -> None:
        self.lost = False
        self.knocked = False  # by the last frame
        self.blur = 0.0  # die edges, beyond what is usual
        self._die_px, self._whole_view = die_px, calibration.tray == WHOLE
        self._size = calibration.frame_size or (first.shape[1], first.shape[0])
        self._floor = floor_of(calibration, self._size)
        self._motion = self._motion_at_rest = np.eye(3)
        self._frame_size = self._size
        self._guesses: Iterator[Array] | None = None
        self._search_at = self._fix_at = 0.0
        self._found, self._secure, self._proven = 0.0, False, False
        stored = stored_view(calibration)
        self._anchor(first if stored is None else stored, ())
        self._provisional = True  # its landmarks may be dice, or in another day's light

    @property
    def shows_all(self) -> bool:
        """Whether the frame still takes in the tray."""
        corners = moved(self._floor, self._motion)
        beyond = np.maximum(-corners, corners - self._frame_size).max()
        return self._whole_view or bool(beyond < _MAY_BE_CUT * self._die_px)

    def steadied(self, frame: Frame, small: Frame | None, now: float, changed: bool) -> View:
        """`changed` is false if the frame is much like the last for which it was true."""
        frame = self._to_scale(frame)
        reshaped = frame.shape[1::-1] != self._frame_size
        if reshaped:
            self._frame_size, self._guesses = (frame.shape[1], frame.shape[0]), None
            self._search_at, self._proven = now, False
        self.knocked = False
        if self._landmarks.enough and self._needs_a_fix(frame, now, changed):
            self._follow(frame, now)
        elif not self._landmarks.enough and self._whole_view and changed:
            self.lost = not self._provisional and self._recoloured(frame)
        if self._frame_size == self._size and self._distance(np.eye(3), self._motion) < TREMBLE:
            return View(frame, small)
        return View(frame, small, self._motion, self._size)

    def rest(self, steadied: Frame, dice: Sequence[Die]) -> None:
        """Nothing but these dice is in the tray, so stale landmarks can be replaced."""
        self._motion_at_rest, self._colours = self._motion, _colours(steadied)
        if self._guesses and not self._whole_view:
            return
        if self._provisional or self._found < _PROOF:
            self._anchor(steadied, dice)
            self._provisional = False
        else:
            self._bearings = Bearings(steadied, self._die_px, self._where)

    def _needs_a_fix(self, frame: Frame, now: float, changed: bool) -> bool:
        if not (self._secure and self._proven):
            return True
        return changed and (now >= self._fix_at or self._landmarks.stirred(frame, self._motion))

    def _recoloured(self, frame: Frame) -> bool:
        """A plain table has no landmarks to lose. Brightness says nothing, as a lamp changes it."""
        change = _colours(frame) - self._colours
        change -= np.median(change)
        return bool((np.abs(change).max(axis=2) > _RECOLOURED).mean() > 0.85)

    def _follow(self, frame: Frame, now: float) -> None:
        self._fix_at = now + _BETWEEN_FIXES
        fix = self._refined(frame, self._motion)
        # After a jump, one edge of a wall may have been taken for the other.
        self._proven &= self._distance(self._motion, fix.motion) < _A_KNOCK / 2
        self._proven |= fix.found >= _PROOF
        if self._proven and fix.weakest >= _SECURE:
            self._guesses, self._search_at = None, now
        elif now >= self._search_at and (better := self._search(frame, now, fix)):
            fix, self._proven, self._guesses = better, False, None
        self._found, self.blur = fix.found, fix.blur
        trusted = self._proven and not self.lost
        self._secure = fix.weakest >= _SECURE and fix.found > (0 if trusted else _CONVINCING)
        if self._secure and not np.array_equal(fix.motion, self._motion):
            self._motion = fix.motion
            self.knocked = self._distance(self._motion_at_rest, fix.motion) > _A_KNOCK
        self._landmarks.remember(frame, self._motion)
        # With no outline, the first landmarks may have been anything that has since been taken
        # away. And a lamp that is moved takes with it those that were shadows.
        self.lost = not (
            self._secure
            or (trusted and fix.weakest >= _SHADED)
            or (self._whole_view and self._provisional)
            or self._bearings.likeness(frame, self._motion) > _MUCH_ALIKE
        )

    def _refined(self, frame: Frame, motion: Array) -> Fix:
        for _ in range(5):
            fix = self._landmarks.fix(frame, motion)
            if np.array_equal(fix.motion, motion):
                break
            motion = fix.motion
        return fix

    def _search(self, frame: Frame, now: float, so_far: Fix) -> Fix | None:
        """Tries a few more guesses, so that no frame takes long."""
        self._guesses = self._guesses or self._bearings.guesses(self._motion, self._frame_size)
        guesses = list(itertools.islice(self._guesses, _GUESSES))
        if not guesses:
            self._guesses, self._search_at = None, now + _BETWEEN_SEARCHES
            self._proven = True  # there is nothing better
        likeliest = sorted(self._bearings.shifted(frame, guesses), key=lambda fit: -fit[0])[:3]
        fixes = [self._refined(frame, motion) for _, motion in likeliest]
        # Pushing the landmarks that an arm hides out of the picture is no better fit.
        fixes = [fix for fix in fixes if fix.agreeing > so_far.agreeing + 0.05]
        fixes = [fix for fix in fixes if fix.found > _CONVINCING and fix.weakest >= _SECURE]
        return max(fixes, key=lambda fix: self._bearings.likeness(frame, fix.motion), default=None)

    def _anchor(self, picture: Frame, dice: Sequence[Die]) -> None:
        cell = self._die_px / 4
        where = np.zeros([max(round(n / cell), 1) for n in picture.shape[:2]], np.uint8)
        if self._whole_view:
            where[:] = 1
        else:
            outline = (self._floor / cell).astype(np.int32)
            cv2.polylines(where, [outline], True, 1, round(2 * _WALLS * 4))
        for die in dice:
            cv2.circle(where, (round(die.x / cell), round(die.y / cell)), 6, 0, cv2.FILLED)
        self._where, self._colours = where, _colours(picture)
        self._secure = False
        self._landmarks = Landmarks(picture, self._die_px, where)
        self._bearings = Bearings(picture, self._die_px, where)

    def _to_scale(self, frame: Frame) -> Frame:
        """Whatever its size or shape, a camera's longer side spans the same angle."""
        zoom = max(self._size) / max(frame.shape[:2])
        if zoom == 1:
            return frame
        return inputs.shrink(frame, *(max(round(n * zoom), 1) for n in frame.shape[1::-1]))

    def _distance(self, motion: Array, other: Array) -> float:
        apart = moved(self._floor, motion) - moved(self._floor, other)
        return float(np.abs(apart).max() / self._die_px)


def _colours(picture: Frame) -> Array:
    samples = cv2.resize(picture, (48, 36), interpolation=cv2.INTER_NEAREST)
    return cv2.LUT(cv2.resize(samples, (12, 9), interpolation=cv2.INTER_AREA), LOG)
