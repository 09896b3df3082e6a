"""Finds the tray in the camera's view, and draws outlines on that view."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.calibrate.calibration import WHOLE, Box, Calibration, Corners, box_around
from vision.calibrate.shapes import floor_of, strip_of
from vision.read import inputs

_WIDTH = 200  # pixels; grain and pips vanish at this scale, and walls do not
_EDGE_STRENGTHS = np.geomspace(8, 110, 14)
_EDGE = 3  # pixels; the edge itself is not part of the area
_NOTCH = 25  # pixels; the width of a large die with its shadow
_SMALLEST = 0.12  # of the view
_SOLID = 0.93  # the share of its convex hull that a tray fills
_THICKEST_WALL = 0.2  # of the tray's shorter side
_WALLS_SHADOW = 1.12  # the whole floor's area, over that of its evenly lit part
_BOXY = 0.9  # the share of the box around it that a rectangle fills; an octagon fills 0.83
_FOUR_SIDED = 0.93  # the share of the four corners around it; a six-sided tray fills 0.75
_UPRIGHT = 0.95  # the share of their box that four corners fill if they are as good as that box
_PAST_THE_OVAL = 1.12  # an octagon's corners reach 1.08
_COLOURS = (63, 210, 255), (255, 200, 80)  # of the tray and the strip


@dataclass(frozen=True)
class Outline:
    """Where a tray is, and whether it is round or many-sided."""

    box: Box = WHOLE
    rounded: bool = False
    corners: Corners | None = None


def find_tray(frame: Frame) -> Outline:
    """The floor of the largest convex thing around the middle; failing that, the whole view.

    Colour is no guide, because a wooden tray may stand on a wooden table. No one strength of edge
    suits both grain and walls, so several are tried. Too large an outline does less harm than too
    small a one.
    """
    height = max(_WIDTH * frame.shape[0] // frame.shape[1], 8)
    maps = _edge_maps(inputs.shrink(frame, _WIDTH, height))
    areas = (_enclosed(edges < strength) for edges in maps for strength in _EDGE_STRENGTHS)
    hulls = [cv2.convexHull(area) for area in areas if area is not None and _is_tray(area, height)]
    if not hulls:
        return Outline()
    rim = max(hulls, key=cv2.contourArea)
    floors = [hull for hull in hulls if _is_centred_in(hull, rim)]
    with_shadows = _WALLS_SHADOW * min(map(cv2.contourArea, floors))
    hull = max((f for f in floors if cv2.contourArea(f) <= with_shadows), key=cv2.contourArea)
    if corners := _corners_of(hull, (_WIDTH, height)):
        return Outline(box_around(corners), corners=corners)
    left, top, across, down = cv2.boundingRect(hull)
    reach = np.linalg.norm((hull[:, 0] + 0.5 - (left, top)) / (across, down) * 2 - 1, axis=1).max()
    rounded = reach < _PAST_THE_OVAL and cv2.contourArea(hull) < _BOXY * across * down
    box = np.array([left - _EDGE, top - _EDGE, left + across + _EDGE, top + down + _EDGE])
    return Outline(tuple((box / ((_WIDTH, height) * 2)).clip(0, 1).tolist()), bool(rounded))


def outlined(image: Frame, calibration: Calibration) -> Frame:
    """A copy, with the tray and the keep strip drawn on it."""
    drawn = image.copy()
    for polygon, colour in zip(_polygons(image, calibration), _COLOURS, strict=False):
        cv2.polylines(drawn, [polygon], True, colour, 2)
    return drawn


def spotlit(image: Frame, calibration: Calibration) -> Frame:
    """Also darkens the table and lightens the strip, since thin lines vanish on a small display."""
    tray, strip = np.zeros_like(image), np.zeros_like(image)
    for polygon, mask in zip(_polygons(image, calibration), (tray, strip), strict=False):
        cv2.fillConvexPoly(mask, polygon, (1, 1, 1))
    floor = np.where(strip, image // 2 + 128, image)
    return outlined(np.where(tray, floor, image // 3), calibration)


def _polygons(image: Frame, calibration: Calibration) -> list[Array]:
    size = image.shape[1] - 1, image.shape[0] - 1
    shapes = floor_of(calibration, size), strip_of(calibration, size)
    return [shape.astype(np.int32) for shape in shapes if shape is not None]


def _corners_of(hull: Array, size: tuple[int, int]) -> Corners | None:
    """Of a four-sided floor that is turned, or seen from one side."""
    if len(hull) < 4:
        return None
    points = _four_sides_round(hull)
    area, (_, _, across, down) = cv2.contourArea(points), cv2.boundingRect(points)
    if cv2.contourArea(hull) < _FOUR_SIDED * area or area > _UPRIGHT * (across - 1) * (down - 1):
        return None
    outward = points - points.mean(axis=0)
    points += 0.5 + 1.4 * _EDGE * outward / np.linalg.norm(outward, axis=1, keepdims=True)
    clockwise = points[np.arctan2(outward[:, 1], outward[:, 0]).argsort()]
    a, b, c, d = ((x, y) for x, y in (clockwise / size).clip(0, 1).tolist())
    return a, b, c, d


def _edge_maps(small: Frame) -> list[Array]:
    """Fine edges, coarse ones, and changes of hue alone, which grain hardly has.

    All are in ratios of brightness, so that the strength of the light does not count.
    """
    fine, coarse = (100 * np.log(cv2.medianBlur(small, n).astype(np.float32) + 20) for n in (3, 7))
    hue = 3 * (fine - fine.mean(axis=2, keepdims=True))
    return [_steepness(levels) for levels in (fine, coarse, hue)]


def _steepness(levels: Array) -> Array:
    across, down = (cv2.Sobel(levels, cv2.CV_32F, n, 1 - n) for n in (0, 1))
    return np.asarray(np.hypot(across, down).max(axis=2))


def _enclosed(smooth: Array) -> Array | None:
    """The outer contour of the smooth area that covers most of the middle."""
    height, width = smooth.shape
    sealed = cv2.morphologyEx(smooth.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    labels = cv2.connectedComponents(sealed, connectivity=4)[1]
    middle = labels[height // 3 : 2 * height // 3, width // 3 : 2 * width // 3]
    if not middle.any():
        return None
    area = (labels == np.bincount(middle[middle > 0]).argmax()).astype(np.uint8)
    area |= _notches(area)
    return np.asarray(cv2.findContours(area, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0])


def _notches(area: Array) -> Array:
    """What dice by a wall cut out of the floor. A thin gap is the wall's own edge."""
    padded = cv2.morphologyEx(np.pad(area, _NOTCH), cv2.MORPH_CLOSE, np.ones((_NOTCH, _NOTCH)))
    gaps = padded[_NOTCH:-_NOTCH, _NOTCH:-_NOTCH] - area
    return cv2.morphologyEx(gaps, cv2.MORPH_OPEN, np.ones((3 * _EDGE, 3 * _EDGE)))


def _is_tray(contour: Array, height: int) -> bool:
    """An area that reaches three sides of the view is the table, or a tray that fills the view."""
    left, top, across, down = cv2.boundingRect(contour)
    sides = [left == 0, top == 0, left + across == _WIDTH, top + down == height]
    area = cv2.contourArea(contour)
    solid = area > _SOLID * cv2.contourArea(cv2.convexHull(contour))
    return sum(sides) < 3 and solid and area > _SMALLEST * _WIDTH * height


def _is_centred_in(inner: Array, outer: Array) -> bool:
    """Walls are about as thick on every side. A floor cut short by a taped strip is not."""
    inner, outer = inner[:, 0], outer[:, 0]
    walls = np.array([inner.min(axis=0) - outer.min(axis=0), outer.max(axis=0) - inner.max(axis=0)])
    thickest = _THICKEST_WALL * np.ptp(outer, axis=0).min()
    return bool(walls.max() <= min(2 * walls.min() + 2, thickest))


def _four_sides_round(hull: Array) -> Array:
    """Drops one side after another: always that whose neighbours, run on to meet, add least."""
    points = hull.reshape(-1, 2).astype(np.float32)
    while len(points) > 4:
        side = np.roll(points, -1, axis=0) - points
        before, after = np.roll(side, 1, axis=0), np.roll(side, -1, axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):  # parallel neighbours never meet
            run = _cross(side, after) / _cross(before, after)
            added = np.where(run >= 0, run * abs(_cross(before, side)), np.inf)
        n = int(np.nanargmin(added))
        points[n] += run[n] * before[n]
        points = np.delete(points, (n + 1) % len(points), axis=0)
    return points


def _cross(a: Array, b: Array) -> Array:
    return np.asarray(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0])
