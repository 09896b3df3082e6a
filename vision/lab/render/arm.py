"""Lays a hand and its forearm over a frame, and casts their shadow."""

import cmath
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Frame
from vision.calibrate.calibration import Point
from vision.lab.room.limbs import PX, Cup, Cutout, Grip, Person, forearm_of, hand_of, skeleton

_CURLS = 6  # pictures between a flat hand and a fist


@dataclass(frozen=True)
class Arm:
    x: float  # the fingertips
    y: float
    angle: float = 0.0  # 0 reaches up from the bottom of the frame; positive turns clockwise
    height: float = 1.0  # in die edges above the floor: it looks larger, and its shadow moves
    cup: Cup | None = None
    grip: Grip = Grip.GRASP
    curl: float = 0.3  # 0 is a flat hand, and 1 a fist
    bend: float = 0.0  # of the wrist: how far the forearm is turned from `angle`
    who: int = 0  # which of the look's people
    left: bool = False
    smear: Point = (0.0, 0.0)  # how far it moved while the shutter was open


class PosedArm:
    """One arm in one frame. Points are x + yj, in pixels."""

    def __init__(self, arm: Arm, person: Person, die_px: float) -> None:
        self._arm, self._person = arm, person
        self._curl = round(arm.curl * _CURLS) / _CURLS
        self._edge = die_px * person.size * (1 + 0.04 * arm.height)
        self._tip, self._turn = complex(arm.x, arm.y), cmath.rect(self._edge, arm.angle)
        self._side = -1 if arm.left != (arm.grip == Grip.PALM) else 1
        self._limbs, _, wrist = skeleton(arm.grip, self._curl)
        self._wrist = self._at(wrist)
        self._forearm = cmath.rect(self._edge, arm.angle + arm.bend)

    def paint(self, frame: Frame) -> None:
        arm = self._arm
        self._lay(frame, forearm_of(self._person), self._wrist, self._forearm)
        self._lay(
            frame, hand_of(self._person, arm.grip, self._curl, arm.cup), self._tip, self._turn
        )

    def cast(self, shadows: Frame, falls: complex, shrunk: int, level: int) -> None:
        """Into a picture `shrunk` times smaller. It `falls` that far for each edge of height."""
        aside = falls * (self._arm.height + 0.8)
        strokes = [(self._at(a), self._at(b), radius) for a, b, radius, _ in self._limbs]
        strokes.append((self._wrist, self._wrist + 24j * self._forearm + 3 * falls, 1.6))
        if self._arm.cup:
            strokes.append((self._tip, self._at((0, 1)), 2.2))
        for start, end, radius in strokes:
            a, b = (start + aside) / shrunk, (end + aside) / shrunk
            width = max(round(2 * radius * self._edge / shrunk), 1)
            ends = (round(a.real), round(a.imag)), (round(b.real), round(b.imag))
            cv2.line(shadows, *ends, level, width)

    def _at(self, point: Point) -> complex:
        return self._tip + complex(self._side * point[0], point[1]) * self._turn

    def _lay(self, frame: Frame, cutout: Cutout, at: complex, turn: complex) -> None:
        across, down = self._side * turn / PX, 1j * turn / PX
        corner = at - cutout.origin[0] * across - cutout.origin[1] * down
        height, width = cutout.layers.shape[:2]
        corners = [corner + x * across + y * down for x in (0, width) for y in (0, height)]
        xs, ys = [round(c.real) for c in corners], [round(c.imag) for c in corners]
        left, top = max(min(xs), 0), max(min(ys), 0)
        there = frame[top : max(max(ys), 0), left : max(max(xs), 0)]
        if not there.size:
            return
        place = np.array(
            [
                [across.real, down.real, corner.real - left],
                [across.imag, down.imag, corner.imag - top],
            ]
        )
        layers = cv2.warpAffine(cutout.layers, place, there.shape[1::-1])
        streak = [round(abs(length)) + 1 for length in self._arm.smear]
        if max(streak) > 3:
            layers = cv2.blur(layers, streak)
        behind = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layers, 3)), cv2.COLOR_GRAY2BGR)
        cv2.multiply(there, behind, there, scale=1 / 255)
        cv2.add(there, cv2.cvtColor(layers, cv2.COLOR_BGRA2BGR), there)
