"""Pictures of a hand in each of its postures, and of a forearm. Lengths are in die edges."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.calibrate.calibration import Point
from vision.lab.render.texture import bgr, noise

CUP_RADIUS = 2.4
PX = 16  # to a die edge. A hand is near the lens and out of focus, so it needs no more
Limb = tuple[Point, Point, float, float]  # from, to, radius, and the height of its axis

_LEATHER = bgr(0.1, 0.14, 0.27)
_PALE = bgr(0.68, 0.72, 0.93)  # palms and nails are nearer to this than the skin is
_FINGERS = ((1.3, 0.93, 0.48), (0.42, 1.0, 0.5), (-0.48, 0.94, 0.48), (-1.36, 0.76, 0.43))
_BONES = (1.9, 1.15, 0.9)  # of the middle finger, from the knuckle
_WRIST = 3.4  # behind the knuckles
_BARE = -9.0  # the height of what is no part of the arm


class Grip(StrEnum):
    GRASP = "grasp"  # palm down
    PINCH = "pinch"  # the thumb meets the first finger
    POINT = "point"
    PALM = "palm"  # open and upward


class Cup(StrEnum):
    POURING = "pouring"  # on its side, with its mouth ahead of the fingers
    UPTURNED = "upturned"  # mouth down, centred on the fingertips


_CUPS: dict[Cup, Limb] = {
    Cup.POURING: ((0.0, 0.6), (0.0, 3.2), 2.1, -2.4),
    Cup.UPTURNED: ((0.0, 0.0), (0.0, 0.01), CUP_RADIUS, -2.6),
}


@dataclass(frozen=True, eq=False)
class Person:
    """What the camera sees of somebody."""

    skin: Array
    sleeve: Array
    cuff: float = 4.0  # how far behind the wrist the sleeve begins
    size: float = 1.0
    pattern: Array | None = None  # the colour of stripes on the sleeve
    watch: Array | None = None  # the colour of its face


@dataclass(frozen=True)
class Cutout:
    """Blue, green and red, already multiplied by the fourth layer, which is opacity."""

    layers: Frame
    origin: Point  # the fingertips or, of a forearm, the wrist, in its own pixels


@lru_cache(maxsize=512)
def hand_of(person: Person, grip: Grip, curl: float, cup: Cup | None) -> Cutout:
    """The fingertips point up the picture. `curl` is 0 for a flat hand and 1 for a fist."""
    light, alpha, pale, leather = _relief(grip, curl, cup)
    colour = person.skin + (_PALE - person.skin) * pale[..., None]
    colour[leather] = _LEATHER
    return _cutout(colour, light, alpha, (4.0, 3.0))


@lru_cache(maxsize=64)
def forearm_of(person: Person) -> Cutout:
    xs, ys = _grid(2.4, 1.4, 24)
    radius = np.minimum(1.3 + 0.045 * np.maximum(ys, 0), 1.75) + 0.4 * (ys > person.cuff)
    inside = radius**2 - xs**2 - np.minimum(ys, 0) ** 2
    height = np.where(inside > 0, np.sqrt(np.abs(inside)), _BARE).astype(np.float32)
    sleeve = ys > person.cuff
    folds = 0.12 * sleeve * noise(np.random.default_rng(0), xs.shape, PX, PX / 2)
    colour = np.tile(person.skin, (*xs.shape, 1))
    if person.watch is not None:
        colour[np.abs(ys - 1.8) < 0.45] = _LEATHER
        colour[np.hypot(xs, ys - 1.8) < 0.85] = person.watch
    colour[sleeve] = person.sleeve
    if person.pattern is not None:
        colour[sleeve & (ys % 1.4 < 0.55)] = person.pattern
    return _cutout(colour, _lit(height + folds), _opacity(height), (2.4, 1.4))


@lru_cache(maxsize=128)
def skeleton(grip: Grip, curl: float) -> tuple[tuple[Limb, ...], tuple[Point, ...], Point]:
    """The parts of a right hand, its nails and its wrist. The leading fingertip is the origin."""
    limbs: list[Limb] = []
    tips: list[Point] = []
    for number, (x, length, radius) in enumerate(_FINGERS):
        bent = curl + 0.12 * number if grip == Grip.PINCH else curl
        if grip == Grip.POINT:
            bent = 1.0 if number else 0.0
        splay = x * 0.16 * (0.6 - bent)
        joint, height = (-x, 0.0), 0.4
        for bone, flexed in zip(_BONES, (1.0, 2.0, 2.6), strict=True):
            reach = bone * length * math.cos(bent * flexed)
            end = joint[0] - reach * splay, joint[1] - reach
            limbs.append((joint, end, radius, height))
            joint, height = end, height - bone * math.sin(bent * flexed) * 0.3
            radius *= 0.94
        tips += [joint] if bent < 0.45 else []
    ahead = min(min(start[1], end[1]) - radius for start, end, radius, _ in limbs)
    out = 1 - max(curl, 0.8 * (grip == Grip.POINT))
    thumb = (-1.9, ahead + 1.1) if grip == Grip.PINCH else (-2.0 - 1.2 * out, -0.7)
    limbs += [
        ((-1.0, 2.6), (-2.1 - 0.3 * out, 0.9), 0.7, -0.1),
        ((-2.1 - 0.3 * out, 0.9), thumb, 0.5, -0.1),
        ((-0.6, 0.6), (-0.25, 2.6), 1.3, -0.2),
        ((0.55, 0.6), (0.25, 2.6), 1.3, -0.2),
        ((0.0, 0.6), (0.0, _WRIST), 1.3, -0.1),
    ]
    aside = 1.6 if grip == Grip.POINT else 0.0

    def moved(point: Point) -> Point:
        return point[0] + aside, point[1] - ahead

    parts = tuple((moved(start), moved(end), radius, z) for start, end, radius, z in limbs)
    return parts, tuple(map(moved, tips)), moved((0.0, _WRIST))


@lru_cache(maxsize=128)
def _relief(grip: Grip, curl: float, cup: Cup | None) -> tuple[Array, Array, Array, Array]:
    """The light on a hand, its opacity, where it is pale, and where the cup shows."""
    limbs, nails, wrist = skeleton(grip, curl)
    xs, ys = _grid(4.0, 3.0, wrist[1] + 1.4)
    hand = np.max([_surface(limb, xs, ys) for limb in limbs], axis=0)
    held = _surface(_CUPS[cup], xs, ys) if cup else hand
    top = np.maximum(hand, held)
    pale = np.full(xs.shape, 0.4 * (grip == Grip.PALM), np.float32)
    for x, y in () if grip == Grip.PALM else nails:
        pale[np.hypot(xs - x, (ys - y) * 0.8) < 0.24] = 0.5
    alpha = _opacity(top) * np.clip((wrist[1] + 0.6 - ys) / 1.2, 0, 1)
    return _lit(top), alpha, pale, held > hand


def _grid(half_width: float, ahead: float, behind: float) -> tuple[Array, Array]:
    ys, xs = np.indices((round((ahead + behind) * PX), round(2 * half_width * PX)), np.float32)
    return xs / PX - half_width, ys / PX - ahead


def _surface(limb: Limb, xs: Array, ys: Array) -> Array:
    """How high a capsule's surface is over each point."""
    (x, y), (end_x, end_y), radius, height = limb
    dx, dy = end_x - x, end_y - y
    along = np.clip(((xs - x) * dx + (ys - y) * dy) / (dx * dx + dy * dy + 1e-6), 0, 1)
    inside = radius**2 - (xs - x - along * dx) ** 2 - (ys - y - along * dy) ** 2
    return np.where(inside > 0, height + np.sqrt(np.abs(inside)), _BARE).astype(np.float32)


def _opacity(height: Array) -> Array:
    return cv2.blur((height > _BARE).astype(np.float32), (2, 2))


def _lit(height: Array) -> Array:
    smooth = cv2.GaussianBlur(np.maximum(height, -1.5), (0, 0), 0.8)
    slope = np.hypot(*np.gradient(smooth)) * PX
    mottle = 1 + 0.02 * noise(np.random.default_rng(0), height.shape, PX / 4)
    return np.asarray((0.5 + 0.5 / np.sqrt(1 + slope**2)) * mottle)


def _cutout(colour: Array, light: Array, alpha: Array, origin: Point) -> Cutout:
    layers = np.dstack([colour * (light * alpha)[..., None], alpha])
    return Cutout(cv2.convertScaleAbs(layers, alpha=255), (origin[0] * PX, origin[1] * PX))
