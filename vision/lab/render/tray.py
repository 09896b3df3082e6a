"""One tray under one camera, drawn again and again as its dice move."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.calibrate.calibration import WHOLE, Box, Point
from vision.lab.render.arm import Arm, PosedArm
from vision.lab.render.die import Pose, draw_die
from vision.lab.render.looks import LOOKS, Look
from vision.lab.render.optics import to_frame
from vision.lab.render.style import Light
from vision.lab.render.texture import multiply, noise
from vision.lab.room.floors import decorate
from vision.lab.room.view import View

WALL = 0.5  # die edges
# Drawing a die is slow, so one picture serves all poses within this many radians.
_STILL, _MOVING = 0.08, 0.45
_SHRUNK = 4  # shadows are drawn this many times smaller than the frame


@dataclass(frozen=True)
class Head:
    """The shadow of somebody who leans between the lamp and the tray."""

    x: float
    y: float
    radius: float
    shade: float  # the share of the light that it takes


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
        lean: float = 0.0,
    ) -> None:
        self.size, self.die_px, self.view = size, die_px, View(size, lean)
        self._look, self._tray = look, tray
        self._table, self._upright = self._draw_tray(tray, strip)
        self._empty, self._skid = self.view.of(self._upright), (0, 0)

    def slide_tray(self, right: int, down: int) -> None:
        """To that many pixels from where it first stood. The table stays."""
        if (right, down) == self._skid or not self._look.walled:
            return
        upright, tray = self._table.copy(), self._part(self._upright, self._tray)
        left, top = np.rint(np.multiply(self._tray[:2], self.size)).astype(int)
        there, here = _overlap(upright, tray, left + right, top + down)
        there[:] = tray[here]
        self._empty, self._skid = self.view.of(upright), (right, down)

    def paint(
        self,
        dice: Sequence[Pose],
        arms: Sequence[Arm] = (),
        smears: Sequence[Point] = (),
        head: Head | None = None,
    ) -> Frame:
        """`smears` says how far each die moved while the shutter was open."""
        frame, people = self._empty.copy(), self._look.people
        self.lay_dice(frame, dice, smears)
        posed = [PosedArm(arm, people[arm.who % len(people)], self.die_px) for arm in arms]
        if posed or head:
            self._cast_shadows(frame, posed, head)
        for arm in posed:
            arm.paint(frame)
        return frame

    def lay_dice(self, frame: Frame, dice: Sequence[Pose], smears: Sequence[Point] = ()) -> None:
        moved = smears or [(0.0, 0.0)] * len(dice)
        stamps = [self._stamp(pose, smear) for pose, smear in zip(dice, moved, strict=True)]
        for pose, stamp in zip(dice, stamps, strict=True):
            _lay(frame, pose, stamp.shadow)
        for pose, stamp in zip(dice, stamps, strict=True):
            _lay(frame, pose, stamp.behind, stamp.colour)

    def _cast_shadows(self, frame: Frame, arms: list[PosedArm], head: Head | None) -> None:
        look, (width, height) = self._look, self.size
        light = np.full((height // _SHRUNK + 1, width // _SHRUNK + 1), 255, np.uint8)
        if head:
            centre = round(head.x / _SHRUNK), round(head.y / _SHRUNK)
            cv2.circle(light, centre, round(head.radius / _SHRUNK), 255 * (1 - head.shade), -1)
        for arm in arms:
            falls = -0.6 * self.die_px * complex(*look.lamp)
            arm.cast(light, falls, _SHRUNK, round(255 * (1 - look.shade)))
        cv2.blur(light, (round(2 * look.softness * self.die_px / _SHRUNK) | 1,) * 2, dst=light)
        left, top, across, down = cv2.boundingRect(cv2.bitwise_not(light))
        there = frame[top * _SHRUNK :, left * _SHRUNK :][: down * _SHRUNK, : across * _SHRUNK]
        if there.size:
            gain = cv2.resize(light[top : top + down, left : left + across], there.shape[1::-1])
            cv2.multiply(there, cv2.cvtColor(gain, cv2.COLOR_GRAY2BGR), there, scale=1 / 255)

    def _stamp(self, pose: Pose, smear: Point) -> _Stamp:
        tilt = complex(*pose.tilt) + complex(*self.view.tilt(pose.x, pose.y))
        if not any(smear):
            spin = round(pose.spin % math.pi / _STILL) * _STILL
            lying = Pose(0, 0, round(pose.size), pose.face, spin, _rounded(tilt, _STILL))
            return _draw_stamp(lying, self._look)
        # A die that moves is one of a few pictures, turned and blurred.
        spin = pose.spin
        if any(pose.tilt):  # nobody can tell which way round a tumbling die is
            spin += (cmath.phase(tilt) - spin) // (math.pi / 2) * (math.pi / 2)
        own_tilt = _rounded(tilt / cmath.rect(1, spin), _MOVING)
        upright = Pose(0, 0, self.die_px, pose.face, 0.0, own_tilt)
        stamp = _draw_stamp(upright, self._look)
        side = len(stamp.colour)
        centre, scale = (side / 2, side / 2), pose.size / self.die_px
        turn = cv2.getRotationMatrix2D(centre, -math.degrees(spin), scale)
        layers = [
            cv2.warpAffine(layer, turn, (side, side), borderMode=cv2.BORDER_REPLICATE)
            for layer in (stamp.colour, stamp.behind)
        ]
        if math.hypot(*smear) >= 1.5:
            streak = _streak(smear)
            layers = [cv2.filter2D(layer, -1, streak) for layer in layers]
        shadow = _draw_stamp(replace(upright, face=1, tilt=(0.0, 0.0)), self._look).shadow
        return _Stamp(layers[0], layers[1], shadow)

    def _draw_tray(self, tray: Box, strip: Box | None) -> tuple[Frame, Frame]:
        """The bare table, and the table with the tray on it."""
        look, shape = self._look, self.size[::-1]
        rng, wall = np.random.default_rng(look.seed), round(self.die_px * WALL)
        wood = 1 + noise(rng, shape, 60, 3) * 0.06
        table = np.tile(look.table, (*shape, 1))
        canvas = table.copy()
        self._part(canvas, tray)[:] = look.wall
        multiply(table, wood)
        multiply(canvas, wood)
        floor = self._part(canvas, tray)[wall:-wall, wall:-wall] if look.walled else canvas
        floor[:] = look.floor
        grain = 1 + noise(rng, floor.shape, 1.5) * look.grain
        decorate(floor, look.pattern, self.die_px, rng)
        if strip:
            taped = np.ones(shape, np.float32)
            self._part(taped, strip)[:] = 0.7
            multiply(floor, self._part(taped, tray)[wall:-wall, wall:-wall])
        if look.walled:
            ones = np.ones(floor.shape[:2], np.float32)
            grain *= 0.4 + 0.6 * cv2.blur(ones, (wall * 2,) * 2, borderType=cv2.BORDER_CONSTANT)
        multiply(floor, grain)
        bare, laid = (cv2.GaussianBlur(to_frame(each), (3, 3), 0.5) for each in (table, canvas))
        return bare, laid

    def _part(self, canvas: Array, box: Box) -> Array:
        left, top, right, bottom = np.rint(np.multiply(box, self.size * 2)).astype(int)
        return canvas[top:bottom, left:right]


def _rounded(tilt: complex, step: float) -> Point:
    return round(tilt.real / step) * step, round(tilt.imag / step) * step


@lru_cache(maxsize=400)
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
    half = len(gain) // 2
    there, here = _overlap(frame, gain, round(pose.x) - half, round(pose.y) - half)
    if not there.size:
        return
    cv2.multiply(there, gain[here], there, scale=1 / 255)
    if colour is not None:
        cv2.add(there, colour[here], there)


def _overlap(frame: Frame, piece: Frame, left: int, top: int) -> tuple[Frame, tuple[slice, slice]]:
    """The part of a frame that a piece laid there covers, and the part of the piece that shows."""
    height, width = piece.shape[:2]
    there = frame[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    down, across = max(-top, 0), max(-left, 0)
    return there, np.s_[down : down + there.shape[0], across : across + there.shape[1]]


def sample_frame(faces: Sequence[int], rng: Random) -> Frame:
    """A 1280x720 frame with up to six dice of 70 pixels."""
    places = [(260 + n % 3 * 380, 220 + n // 3 * 280) for n in range(len(faces))]
    poses = [
        Pose(x + rng.uniform(-90, 90), y + rng.uniform(-70, 70), 70, face, rng.uniform(0, math.tau))
        for face, (x, y) in zip(faces, places, strict=True)
    ]
    return TrayPainter((1280, 720), 70).paint(poses)
