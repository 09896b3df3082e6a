"""A camera over the simulated tray: it turns scripted play into frames."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scorer.lab.cues import Cue, Instant, Restart, Stretch, TrueReport
from scorer.lab.tray import ACROSS, DOWN, STRIP_DEPTH
from scorer.store.recordings.recording import Press
from vision.arrays import Frame
from vision.calibrate.calibration import Calibration
from vision.lab.render.arm import Point
from vision.lab.render.looks import LOOKS, Look
from vision.lab.render.tray import WALL, TrayPainter

_SHUTTER = 1 / 100  # seconds
_NOISES = 5  # patterns of sensor noise, used in turn


@dataclass(frozen=True)
class Exposure:
    t: float
    frame: Frame


class FilmCamera:
    """Films play at `fps`, losing the share `dropped` of its frames.

    `table` is how many die edges of table show on each side of the tray, and `noise` is the
    sensor's, in grey levels. Without noise, a picture that has not changed is the same object.
    """

    def __init__(
        self,
        look: Look = LOOKS["green felt"],
        die_px: int = 32,
        strip: bool = False,
        fps: float = 15,
        dropped: float = 0.0,
        noise: float = 1.5,
        table: float = 0.0,
    ) -> None:
        width, height = ACROSS + 2 * (WALL + table), DOWN + 2 * WALL
        self.size = round(width * die_px), round(height * die_px)
        left, right = table / width, 1 - table / width
        strip_box = (left, 0.0, right, (WALL + STRIP_DEPTH) / height) if strip else None
        self.calibration = Calibration(die_px, (left, 0.0, right, 1.0), strip_box)
        self._painter = TrayPainter(self.size, die_px, look, self.calibration.tray, strip_box)
        self._die_px, self._left = die_px, WALL + table
        self._fps, self._dropped, self._rng = fps, dropped, random.Random(0)
        self._count = 0  # frames that have fallen due
        self._last: tuple[Instant, Frame] | None = None
        self._noises = [self._noise(noise, seed) for seed in range(_NOISES) if noise]

    def film(self, cues: Iterable[Cue]) -> Iterator[Exposure | Press | Restart]:
        """Frames, presses and restarts in order. A later call goes on where this one ended."""
        for cue in cues:
            if isinstance(cue, Stretch):
                yield from self._expose(cue)
            elif not isinstance(cue, TrueReport):
                yield cue

    def frames(self, cues: Iterable[Cue]) -> Iterator[tuple[float, Frame]]:
        return ((each.t, each.frame) for each in self.film(cues) if isinstance(each, Exposure))

    def in_pixels(self, x: float, y: float) -> Point:
        return (x + self._left) * self._die_px, (y + WALL) * self._die_px

    def in_edges(self, x: float, y: float) -> Point:
        return x / self._die_px - self._left, y / self._die_px - WALL

    def paint(self, moment: Instant, just_before: Instant | None = None) -> Frame:
        """Dice that lay elsewhere `just_before` are blurred."""
        if self._last and self._last[0] == moment:
            return self._last[1]
        earlier = moment.dice | (just_before.dice if just_before else {})
        poses, smears, arm = [], [], moment.arm
        for key, pose in moment.dice.items():
            x, y = self.in_pixels(pose.x, pose.y)
            from_x, from_y = self.in_pixels(earlier[key].x, earlier[key].y)
            poses.append(replace(pose, x=x, y=y, size=self._die_px))
            smears.append((x - from_x, y - from_y))
        if arm:
            x, y = self.in_pixels(arm.x, arm.y)
            arm = replace(arm, x=x, y=y)
        frame = self._painter.paint(poses, arm, moment.light, smears)
        if moment.shift:
            move = np.array([[1, 0, moment.shift * self._die_px], [0, 1, 0]])
            frame = cv2.warpAffine(frame, move, self.size, borderMode=cv2.BORDER_REPLICATE)
        self._last = (moment, frame) if earlier == moment.dice else None
        return frame

    def _expose(self, stretch: Stretch) -> Iterator[Exposure]:
        while (t := self._count / self._fps) < stretch.end:
            self._count += 1
            if self._rng.random() < self._dropped:
                continue
            elapsed = max(t - stretch.t, 0)
            frame = self.paint(stretch.at(elapsed), stretch.at(max(elapsed - _SHUTTER, 0)))
            if self._noises:
                brighter, darker = self._noises[self._count % _NOISES]
                frame = cv2.subtract(cv2.add(frame, brighter), darker)
            yield Exposure(t, frame)

    def _noise(self, spread: float, seed: int) -> tuple[Frame, Frame]:
        shape = (*self.size[::-1], 3)
        levels = np.rint(np.random.default_rng(seed).standard_normal(shape, np.float32) * spread)
        return levels.clip(0).astype(np.uint8), (-levels).clip(0).astype(np.uint8)
