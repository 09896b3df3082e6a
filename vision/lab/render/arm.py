"""A hand on its arm, bare or holding a cup, drawn once and then laid over frame after frame."""

import math
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.lab.render.texture import bgr, noise

CUP_RADIUS = 2.4  # die edges
Point = tuple[float, float]
Limb = tuple[Point, Point, float, float]  # from, to, radius, and the height of its axis

# In die edges, with the fingertips at the origin and the arm along +y.
_HAND: tuple[Limb, ...] = (
    ((-1.55, 1.3), (-1.4, 3.4), 0.44, 0.3),
    ((-0.6, 0.55), (-0.5, 3.2), 0.5, 0.4),
    ((0.35, 0.45), (0.4, 3.2), 0.5, 0.4),
    ((1.25, 0.8), (1.25, 3.3), 0.49, 0.4),
    ((2.3, 3.0), (1.3, 5.6), 0.56, 0.0),
    ((-0.6, 3.7), (-0.3, 5.8), 1.3, -0.1),
    ((0.5, 3.7), (0.3, 5.8), 1.3, -0.1),
    ((0.0, 3.7), (0.0, 11.0), 1.35, -0.1),
)
_SLEEVE: Limb = ((0.0, 11.0), (0.0, 24.0), 1.75, 0.0)
_LEATHER = bgr(0.1, 0.14, 0.27)
_LEFT, _TOP, _WIDTH, _LENGTH = -3.5, -3.5, 7, 27


class Cup(StrEnum):
    POURING = "pouring"  # on its side, with its mouth ahead of the fingers
    UPTURNED = "upturned"  # mouth down, centred on the fingertips


_CUPS: dict[Cup, Limb] = {
    Cup.POURING: ((0.0, 0.6), (0.0, 3.2), 2.1, -2.4),
    Cup.UPTURNED: ((0.0, 0.0), (0.0, 0.01), CUP_RADIUS, -2.6),
}


@dataclass(frozen=True)
class Arm:
    x: float  # the fingertips
    y: float
    angle: float = 0.0  # 0 reaches up from the bottom of the frame; positive turns clockwise
    height: float = 1.0  # in die edges above the floor, which moves its shadow
    cup: Cup | None = None


class ArmPainter:
    """Paints one player's arm, and the shadow that falls `shadow` pixels aside per unit height."""

    def __init__(self, die_px: float, skin: Array, sleeve: Array, shadow: Point) -> None:
        self._die_px, self._shadow = die_px, shadow
        self._skin, self._sleeve = skin, sleeve
        self._pictures: dict[Cup | None, tuple[Frame, Frame]] = {}

    def paint(self, frame: Frame, arm: Arm) -> None:
        if arm.cup not in self._pictures:
            self._pictures[arm.cup] = self._draw(arm.cup)
        colour, alpha = self._pictures[arm.cup]
        size = frame.shape[1], frame.shape[0]
        tip = -_LEFT * self._die_px, -_TOP * self._die_px
        place = cv2.getRotationMatrix2D(tip, -math.degrees(arm.angle), 1 + 0.04 * arm.height)
        place[:, 2] += np.subtract((arm.x, arm.y), tip)
        aside = place.copy()
        aside[:, 2] += np.multiply(self._shadow, arm.height + 0.8)
        shade = cv2.blur(cv2.warpAffine(alpha, aside, size, flags=cv2.INTER_NEAREST), (5, 5))
        lit = cv2.bitwise_not(cv2.convertScaleAbs(shade, alpha=0.42))
        kept = cv2.multiply(lit, cv2.bitwise_not(cv2.warpAffine(alpha, place, size)), scale=1 / 255)
        cv2.multiply(frame, cv2.cvtColor(kept, cv2.COLOR_GRAY2BGR), frame, scale=1 / 255)
        cv2.add(frame, cv2.warpAffine(colour, place, size), frame)

    def _draw(self, cup: Cup | None) -> tuple[Frame, Frame]:
        """Its colour, already multiplied by its opacity, and its opacity."""
        shape = round(_LENGTH * self._die_px), round(_WIDTH * self._die_px)
        ys, xs = np.indices(shape, np.float32) / np.float32(self._die_px)
        xs, ys = xs + _LEFT, ys + _TOP
        hand = np.max([_surface(limb, xs, ys) for limb in _HAND], axis=0)
        parts = [(hand, self._skin), (_surface(_SLEEVE, xs, ys), self._sleeve)]
        if cup:
            parts.append((_surface(_CUPS[cup], xs, ys), _LEATHER))
        heights = np.array([height for height, _ in parts])
        top = heights.max(axis=0)
        colour = np.array([colour for _, colour in parts])[heights.argmax(axis=0)]
        smooth = cv2.GaussianBlur(np.maximum(top, -1.5), (0, 0), self._die_px * 0.05)
        slope = np.hypot(*np.gradient(smooth)) * self._die_px
        light = 0.5 + 0.5 / np.sqrt(1 + slope**2)
        light *= 1 + 0.015 * noise(np.random.default_rng(0), shape, self._die_px / 5)
        alpha = cv2.blur((top > -9).astype(np.float32), (3, 3))
        picture = cv2.convertScaleAbs(colour * (light * alpha)[..., None], alpha=255)
        return picture, cv2.convertScaleAbs(alpha, alpha=255)


def _surface(limb: Limb, xs: Array, ys: Array) -> Array:
    """How high a capsule's surface is over each point; -9 beside it."""
    (x, y), (end_x, end_y), radius, height = limb
    dx, dy = end_x - x, end_y - y
    along = np.clip(((xs - x) * dx + (ys - y) * dy) / (dx * dx + dy * dy), 0, 1)
    inside = radius**2 - (xs - x - along * dx) ** 2 - (ys - y - along * dy) ** 2
    return np.where(inside > 0, height + np.sqrt(np.abs(inside)), -9).astype(np.float32)
