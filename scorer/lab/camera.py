"""A camera over the simulated tray: it turns scripted play into frames."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scorer.lab.cues import Cue, Instant, Restart, Stretch, TrueReport
from scorer.lab.room import Disturbances, Room
from scorer.lab.tray import STRIP_DEPTH, Floor, Layout
from scorer.store.recordings.recording import Press
from vision.arrays import Frame
from vision.calibrate.calibration import WHOLE, Calibration, Point, box_around, corners_of
from vision.lab.render.arm import Arm
from vision.lab.render.die import Pose
from vision.lab.render.looks import LOOKS, Look
from vision.lab.render.tray import WALL, Head, TrayPainter
from vision.lab.room.sensor import Sensor
from vision.read.plane import Plane

_LINGER = 0.5  # seconds of a still picture that are filmed whether or not anybody watches


@dataclass(frozen=True)
class Exposure:
    t: float
    frame: Frame


class FilmCamera:
    """Films play at `fps`, losing the share `dropped` of its frames.

    `table` is how many die edges of table show on each side of the tray, and `ends` how many
    beyond its far and near walls. `noise` is the sensor's, in grey levels. Without noise, a
    picture that has not changed is the same object.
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
        ends: float = 0.0,
        floor: Floor | None = None,
        room: Room | None = None,
    ) -> None:
        floor, room = floor or Floor(), room or Room()
        width, height = floor.across + 2 * (WALL + table), floor.down + 2 * (WALL + ends)
        self.size = round(width * die_px), round(height * die_px)
        left, top = table / width, ends / height
        tray = left, top, 1 - left, 1 - top
        strip_box = (*tray[:3], top + (WALL + STRIP_DEPTH) / height) if strip else None
        self._painter = TrayPainter(self.size, die_px, look, tray, strip_box, room.lean)
        self.calibration = Calibration(die_px, tray if look.walled else WHOLE, strip_box)
        if room.lean:
            self.calibration = self._leaning(self.calibration)
        self._die_px, self._corner = die_px, complex(WALL + table, WALL + ends)
        self._floor, self._room, self._shutter = (
            floor,
            Disturbances(room, floor),
            room.optics.shutter,
        )
        self._sensor = Sensor(self.size, noise, room.optics)
        self._fps, self._dropped, self._rng = fps, dropped, random.Random(room.seed)
        self._count = 0  # frames that have fallen due
        self._skid, self._head = 0j, self._room.head(0)
        self._last: tuple[object, Frame] | None = None
        self._changed_at = 0.0
        self._skipped: tuple[float, Frame] | None = None

    def film(
        self, cues: Iterable[Cue], watching: Callable[[], bool] = lambda: True
    ) -> Iterator[Exposure | Press | Restart]:
        """Frames, presses and restarts in order. A later call goes on where this one ended.

        While `watching` says no, a still spell is left out, all but its first frames and its last.
        """
        for cue in cues:
            if isinstance(cue, Stretch):
                yield from self._expose(cue, watching)
            elif not isinstance(cue, TrueReport):
                yield from self._catch_up()
                if isinstance(cue, Press) and cue.down:
                    self._room.jolt(cue.t, by_dice=False)
                yield cue
        yield from self._catch_up()

    def frames(self, cues: Iterable[Cue]) -> Iterator[tuple[float, Frame]]:
        return ((each.t, each.frame) for each in self.film(cues) if isinstance(each, Exposure))

    def in_pixels(self, x: float, y: float) -> Point:
        """Where the frame shows this place in the tray, while the tray has not slid."""
        at = (complex(x, y) + self._corner) * self._die_px
        return self._painter.view.place(at.real, at.imag)

    def in_edges(self, x: float, y: float) -> Point:
        at = complex(*self._painter.view.upright(x, y)) / self._die_px - self._corner
        return at.real, at.imag

    def paint(self, moment: Instant, just_before: Instant | None = None) -> Frame:
        """Whatever was elsewhere `just_before` is blurred."""
        before, painter = just_before or moment, self._painter
        scene = moment, before.dice, self._skid, self._head
        if self._last and self._last[0] == scene:
            return self._last[1]
        painter.slide_tray(*(round(d * self._die_px) for d in (self._skid.real, self._skid.imag)))
        pairs = [(moment.arm, before.arm), (moment.neighbour, before.neighbour)]
        arms = [self._arm(arm, earlier or arm) for arm, earlier in pairs if arm]
        poses, smears = self._dice(moment.dice, before.dice)
        frame = painter.paint(poses, arms, smears, self._head and self._shadow(self._head))
        painter.lay_dice(frame, *self._dice(moment.in_palm, before.in_palm))
        if moment.light != 1:
            frame = cv2.convertScaleAbs(frame, alpha=moment.light)
        if moment.shift:
            frame = self._moved(frame, moment.shift)
        self._last = scene, frame
        return frame

    def _expose(self, stretch: Stretch, watching: Callable[[], bool]) -> Iterator[Exposure]:
        room = self._room
        if stretch.thud:
            room.jolt(stretch.t + 0.1, by_dice=True)
        if stretch.grab:
            room.drag(stretch.t)
        while (t := self._count / self._fps) < stretch.end:
            self._count += 1
            if self._rng.random() < self._dropped or room.loses_frame(t):
                continue
            elapsed, last = max(t - stretch.t, 0), self._last
            self._skid, self._head = room.skid(t), room.head(t)
            frame = self.paint(stretch.at(elapsed), stretch.at(max(elapsed - self._shutter, 0)))
            if swing := room.ringing(t):
                frame = self._moved(frame, swing)
            if blur := room.blur(t):
                frame = cv2.blur(frame, (round(3 * blur * self._die_px) | 1,) * 2)
            if not last or frame is not last[1]:
                self._changed_at = t
            if t - self._changed_at > _LINGER and not watching():
                self._skipped = t, frame
                continue
            yield from self._catch_up()
            yield self._developed(t, frame)

    def _catch_up(self) -> Iterator[Exposure]:
        skipped, self._skipped = self._skipped, None
        if skipped:
            yield self._developed(*skipped)

    def _developed(self, t: float, frame: Frame) -> Exposure:
        return Exposure(t, self._sensor.develop(frame, t, round(t * self._fps)))

    def _dice(self, dice: Layout, before: Layout) -> tuple[list[Pose], list[Point]]:
        poses, smears = [], []
        for key, pose in dice.items():
            was = before.get(key, pose)
            slid = self._skid * self._floor.holds(pose.x, pose.y, 0)
            x, y = self.in_pixels(pose.x + slid.real, pose.y + slid.imag)
            poses.append(replace(pose, x=x, y=y, size=pose.size * self._size_at(pose.y)))
            spun = 0.01 * (pose.spin != was.spin)
            smears.append(((pose.x - was.x) * self._die_px + spun, (pose.y - was.y) * self._die_px))
        return poses, smears

    def _arm(self, arm: Arm, before: Arm) -> Arm:
        x, y = self.in_pixels(arm.x, arm.y)
        smear = (arm.x - before.x) * self._die_px, (arm.y - before.y) * self._die_px
        return replace(arm, x=x, y=y, smear=smear)

    def _shadow(self, head: Head) -> Head:
        return Head(*self.in_pixels(head.x, head.y), head.radius * self._die_px, head.shade)

    def _size_at(self, y: float) -> float:
        return self._die_px * self._painter.view.nearness((y + self._corner.imag) * self._die_px)

    def _moved(self, frame: Frame, edges: complex) -> Frame:
        move = np.array([[1, 0, edges.real * self._die_px], [0, 1, edges.imag * self._die_px]])
        return cv2.warpAffine(frame, move, self.size, borderMode=cv2.BORDER_REPLICATE)

    def _leaning(self, upright: Calibration) -> Calibration:
        """As set-up would find it. The near corners need a die edge of table to stay in view."""
        view, (width, height) = self._painter.view, self.size
        plane = Plane(*view.tilt(0, 0), 1 / view.distance)
        if upright.tray == WHOLE:
            return replace(upright, plane=plane, frame_size=self.size)
        seen = [view.place(x * width, y * height) for x, y in corners_of(upright.tray)]
        a, b, c, d = ((x / width, y / height) for x, y in seen)
        outlined = upright.with_tray(box_around((a, b, c, d)), (a, b, c, d))
        return replace(outlined, plane=plane, frame_size=self.size)
