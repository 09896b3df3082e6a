"""One tray under one camera, drawn again and again as its dice move."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.calibrate.calibration import WHOLE, Box
from vision.lab.render.arm import Arm, ArmPainter, Point
from vision.lab.render.die import Pose, draw_die
from vision.lab.render.looks import LOOKS, Look
from vision.lab.render.optics import to_frame
from vision.lab.render.style import Light
from vision.lab.render.texture import multiply, noise

WALL = 0.5  # die edges
# Drawing a die is slow, so one picture serves all poses within this many radians.
_STILL, _SLOW, _TUMBLING = 0.08, 0.24, 0.7


@dataclass(frozen=True)
class _Stamp:
    """A die ready to lay on a frame, centred on its top face."""

    colour: Frame  # already multiplied by its opacity
    behind: Frame  # how much of what lies behind it shows
    shadow: Frame  # how much of the floor's light is left


class TrayPainter:
    """Paints frames of `size` pixels. `tray` includes the walls; around it is the table."""

    def __init__(
        self,
        size: tuple[int, int],
        die_px: float,
        look: Look = LOOKS["green felt"],
        tray: Box = WHOLE,
        strip: Box | None = None,
    ) -> None:
        self.size, self.die_px, self._look = size, die_px, look
        self._empty = self._draw_tray(tray, strip)
        shadow = -look.lamp[0] * die_px * 0.6, -look.lamp[1] * die_px * 0.6
        self._arm = ArmPainter(die_px, look.skin, look.sleeve, shadow)

    def paint(
        self,
        dice: Sequence[Pose],
        arm: Arm | None = None,
        light: float = 1.0,
        smears: Sequence[Point] = (),
    ) -> Frame:
        """`smears` says how far each die moved while the shutter was open."""
        frame = self._empty.copy()
        moved = smears or [(0.0, 0.0)] * len(dice)
        stamps = [self._stamp(pose, smear) for pose, smear in zip(dice, moved, strict=True)]
        for pose, stamp in zip(dice, stamps, strict=True):
            _lay(frame, pose, stamp.shadow)
        for pose, stamp in zip(dice, stamps, strict=True):
            _lay(frame, pose, stamp.behind, stamp.colour)
        if arm:
            self._arm.paint(frame, arm)
        if light != 1:
            return cv2.convertScaleAbs(frame, alpha=light)
        return frame

    def _stamp(self, pose: Pose, smear: Point) -> _Stamp:
        height = 1.6 * max(self.size)  # of the camera, in pixels
        across = pose.tilt[0] + (pose.x - self.size[0] / 2) / height
        down = pose.tilt[1] + (pose.y - self.size[1] / 2) / height
        speed, spin = math.hypot(*smear), pose.spin % math.pi
        step = _SLOW if speed else _STILL
        if speed > 1 and any(pose.tilt):
            step, spin = _TUMBLING, (spin + _TUMBLING / 2) % (2 * _TUMBLING) - _TUMBLING / 2
        spin, across, down = (round(angle / step) * step for angle in (spin, across, down))
        stamp = _draw_stamp(Pose(0, 0, self.die_px, pose.face, spin, (across, down)), self._look)
        if speed < 1.5:
            return stamp
        streak = _streak(smear)
        colour, behind = (cv2.filter2D(layer, -1, streak) for layer in (stamp.colour, stamp.behind))
        return _Stamp(colour, behind, stamp.shadow)

    def _draw_tray(self, tray: Box, strip: Box | None) -> Frame:
        look, rng, shape = self._look, np.random.default_rng(0), self.size[::-1]
        wall = round(self.die_px * WALL)
        canvas = np.tile(look.table, (*shape, 1))
        self._part(canvas, tray)[:] = look.wall
        multiply(canvas, 1 + noise(rng, shape, 60, 3) * 0.06)
        floor = self._part(canvas, tray)[wall:-wall, wall:-wall]
        floor[:] = look.floor
        if strip:
            taped = np.ones(shape, np.float32)
            self._part(taped, strip)[:] = 0.7
            multiply(floor, self._part(taped, tray)[wall:-wall, wall:-wall])
        ones = np.ones(floor.shape[:2], np.float32)
        inside = cv2.blur(ones, (wall * 2,) * 2, borderType=cv2.BORDER_CONSTANT)
        multiply(floor, (0.4 + 0.6 * inside) * (1 + noise(rng, floor.shape, 1.5) * look.grain))
        return cv2.GaussianBlur(to_frame(canvas), (3, 3), 0.5)

    def _part(self, canvas: Array, box: Box) -> Array:
        left, top, right, bottom = np.rint(np.multiply(box, self.size * 2)).astype(int)
        return canvas[top:bottom, left:right]


@lru_cache(maxsize=256)
def _draw_stamp(pose: Pose, look: Look) -> _Stamp:
    toward = np.array([*look.lamp, 1], np.float32)
    light = Light(toward / np.linalg.norm(toward), 0.62, 0.42)
    sprite = draw_die(pose, look.dice, light, np.random.default_rng(pose.face))
    reach = round(pose.size * (1.25 + 0.4 * math.hypot(*look.lamp)))

    def placed(layer: Array, dx: float = 0, dy: float = 0) -> Array:
        move = np.array([[1, 0, reach + sprite.left + dx], [0, 1, reach + sprite.top + dy]], float)
        return cv2.warpAffine(np.ascontiguousarray(layer), move, (2 * reach, 2 * reach))

    def left_by(cover: Array) -> Frame:
        return cv2.cvtColor(to_frame(1 - cover), cv2.COLOR_GRAY2BGR)

    falls = np.outer((0, 0.2, 0.4, 0.6), look.lamp) * -pose.size
    shade = np.max([placed(sprite.alpha, dx, dy) for dx, dy in falls], axis=0)
    colour = placed(np.minimum(sprite.colour, 1) * sprite.alpha[..., None])
    return _Stamp(
        to_frame(cv2.GaussianBlur(colour, (3, 3), 0.5)),
        left_by(cv2.GaussianBlur(placed(sprite.alpha), (3, 3), 0.5)),
        left_by(0.5 * cv2.blur(shade, (int(pose.size * 0.2) | 1,) * 2)),
    )


def _streak(smear: Point) -> Array:
    """A blur kernel along a movement."""
    dx, dy = (round(length / 2) for length in smear)
    kernel = np.zeros((2 * abs(dy) + 1, 2 * abs(dx) + 1), np.float32)
    cv2.line(kernel, (abs(dx) - dx, abs(dy) - dy), (abs(dx) + dx, abs(dy) + dy), 1)
    return np.asarray(kernel / kernel.sum())


def _lay(frame: Frame, pose: Pose, gain: Frame, colour: Frame | None = None) -> None:
    side = len(gain)
    left, top = round(pose.x) - side // 2, round(pose.y) - side // 2
    there = frame[max(top, 0) : max(top + side, 0), max(left, 0) : max(left + side, 0)]
    if not there.size:
        return
    down, across = max(-top, 0), max(-left, 0)
    here = np.s_[down : down + there.shape[0], across : across + there.shape[1]]
    there[:] = cv2.multiply(there, gain[here], scale=1 / 255)
    if colour is not None:
        there[:] = cv2.add(there, colour[here])


def sample_frame(faces: Sequence[int], rng: Random) -> Frame:
    """A 1280x720 frame with up to six dice of 70 pixels."""
    places = [(260 + n % 3 * 380, 220 + n // 3 * 280) for n in range(len(faces))]
    poses = [
        Pose(x + rng.uniform(-90, 90), y + rng.uniform(-70, 70), 70, face, rng.uniform(0, math.tau))
        for face, (x, y) in zip(faces, places, strict=True)
    ]
    return TrayPainter((1280, 720), 70).paint(poses)
