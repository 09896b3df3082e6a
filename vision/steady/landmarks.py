"""Edges of the tray, which show how far it has moved in the picture and how sharp it is.

A plain tray has hardly any corners to follow, but it has long edges. A few hundred short lines
across them are all that is sampled of a frame, so watching a still tray costs next to nothing.
Motions are 3x3 matrices, from the calibrated view to the frame.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.read import inputs

TREMBLE = 0.06  # die edges; the tracker copes with less than this by itself
_STEPS = 16  # samples along a die's edge
_HALF = 5  # samples each side of an edge that make up its profile
_REACH = 5  # samples by which an edge may have moved, and still be found
_ALONG = np.array([-2.0, 0.0, 2.0])  # lines side by side, which average out noise
_MOST = 200
_FEWEST = 24
_FAINTEST = 8  # percent of brightness
_STRAIGHT = 0.75  # the share of the gradient around a landmark that points one way
_ALIKE = 0.8  # two profiles
_CONVINCED = 0.15  # the share of the landmarks that must have moved together
_UNSTIRRED = 0.5  # the share that look as they did, in every direction, if nothing was knocked
LOG = (100 * np.log(np.arange(256) + 24)).astype(np.float32)  # as in the tracker's pictures


@dataclass(frozen=True)
class Fix:
    """How a frame lies against the landmarks."""

    motion: Array
    found: float  # the share of those in view that agree
    weakest: float  # the same in the direction that is least pinned down
    agreeing: float  # the share of them all
    blur: float  # die edges by which they have spread


class Landmarks:
    """Taken from one picture, at the places that `where` allows. It is a mask of any size."""

    def __init__(self, picture: Frame, die_px: float, where: Array) -> None:
        self._die_px = die_px
        self.points, self._normals = _straight_edges(picture, die_px, where)
        steps = np.arange(-_HALF - _REACH, _HALF + _REACH + 1)[:, None, None]
        across, along = self._normals[:, None, None], self._normals[:, None, None, ::-1] * (1, -1)
        offsets = (steps * across + _ALONG[:, None] * along) * die_px / _STEPS
        lines = self.points[:, None, None] + offsets
        self._lines = lines.reshape(len(lines), len(steps) * len(_ALONG), 2).astype(np.float32)
        flanks = self.points[:, None] + self._normals[:, None] * [[-TREMBLE], [TREMBLE]] * die_px
        self._flanks, self._flank_levels = flanks.astype(np.float32), np.zeros(flanks.shape[:2])
        angles = np.arange(4) * np.pi / 4
        self._pinning = (self._normals @ np.array([np.cos(angles), np.sin(angles)])) ** 4
        if self.enough:
            slopes = self._slopes(picture, np.eye(3))
            self._profiles = _smooth(slopes)[:, None, _REACH:-_REACH]
            self._spreads = _spread(slopes[:, _REACH:-_REACH])

    @property
    def enough(self) -> bool:
        return len(self.points) >= _FEWEST

    def remember(self, frame: Frame, motion: Array) -> None:
        self._flank_levels = _sampled(frame, self._flanks, motion)

    def stirred(self, frame: Frame, motion: Array) -> bool:
        """Whether a knock or a blur may have come since `remember`. It costs a tenth of a fix."""
        change = np.abs(_sampled(frame, self._flanks, motion) - self._flank_levels)
        same = change[:, 0] + change[:, 1] < _FAINTEST
        return self._weakest(same, np.ones_like(same)) < _UNSTIRRED

    def fix(self, frame: Frame, motion: Array) -> Fix:
        """Corrects a motion that is within a third of a die of the truth."""
        slopes, every = self._slopes(frame, motion), np.arange(len(self.points))
        windows = np.lib.stride_tricks.sliding_window_view(_smooth(slopes), 2 * _HALF, axis=1)
        # 1 for the same profile, and less if its shape or its contrast differs.
        energy = (windows**2).sum(axis=2) + (self._profiles**2).sum(axis=2)
        fits = 2 * (windows * self._profiles).sum(axis=2) / (energy + 1e-3)
        best = fits[:, 1:-1].argmax(axis=1) + 1
        before, peak, after = (fits[every, best + n] for n in (-1, 0, 1))
        between = (after - before) / np.maximum(4 * peak - 2 * before - 2 * after, 1e-6)
        offsets = (best - _REACH + between.clip(-1, 1)) / _STEPS
        at = moved(self.points, motion)
        in_view = np.asarray(((at >= 0) & (at < frame.shape[1::-1])).all(axis=1))
        found = in_view & (peak > _ALIKE)
        if np.count_nonzero(found) < _FEWEST / 2:
            return Fix(motion, 0, 0, 0, 0)
        step, errors = self._step(offsets, found)
        # Fingers and shadows pass for a few landmarks, and must not be able to move the tray.
        gain = found & (errors < TREMBLE) & (np.abs(offsets) > TREMBLE)
        if np.count_nonzero(gain) < _CONVINCED * len(found):
            step, errors = np.eye(3), np.abs(offsets)
        agree = found & (errors < 2 * TREMBLE)
        spreads = _spread(slopes[every[:, None], best[:, None] + np.arange(2 * _HALF)])
        blur = math.sqrt(max(np.median((spreads**2 - self._spreads**2)[found]), 0)) / _STEPS
        share = agree.sum() / max(in_view.sum(), len(in_view) / 2)
        return Fix(motion @ step, share, self._weakest(agree, in_view), agree.mean(), blur)

    def _slopes(self, frame: Frame, motion: Array) -> Array:
        levels = _sampled(frame, self._lines, motion)
        profiles: Array = levels.reshape(len(levels), -1, len(_ALONG)).mean(axis=2)
        return np.diff(profiles, axis=1)

    def _step(self, offsets: Array, found: Array) -> tuple[Array, Array]:
        """The affine motion that most landmarks agree on, and how far each is from it."""
        middle, radius = self.points.mean(axis=0), self.points.std(axis=0).max()
        places = np.column_stack([(self.points - middle) / radius, np.ones(len(offsets))])
        rows = (self._normals[:, :, None] * places[:, None, :]).reshape(-1, 6)
        weights = found.astype(float)
        for slack in (0.25, 0.12, 0.06, 0.06):  # die edges
            # The damping holds still what the edges leave free, such as the turn of a round tray.
            normal = (rows.T * weights) @ rows + 0.5 * np.eye(6)
            change = np.linalg.solve(normal, rows.T @ (weights * offsets))
            errors = np.abs(rows @ change - offsets)
            weights = found * np.maximum(1 - (errors / (2 * slack)) ** 2, 0) ** 2
        change, step = change.reshape(2, 3) * self._die_px, np.eye(3)
        step[:2, :2] += change[:, :2] / radius
        step[:2, 2] = change[:, 2] - change[:, :2] @ middle / radius
        return step, errors

    def _weakest(self, agree: Array, in_view: Array) -> float:
        """A tray that has slid along two of its walls still shows those two in their places."""
        return float(((agree @ self._pinning + 1) / (in_view @ self._pinning + 1)).min())


def moved(points: Array, motion: Array) -> Array:
    return np.asarray(points @ motion[:2, :2].T + motion[:2, 2])


def light(picture: Frame, die_px: float, cells: float) -> Array:
    """The logarithm of brightness, shrunk until a die is this many cells wide."""
    width, height = (max(round(n * cells / die_px), 4) for n in picture.shape[1::-1])
    return _levels(inputs.shrink(picture, width, height))


def _sampled(frame: Frame, points: Array, motion: Array) -> Array:
    at = cv2.transform(points, motion[:2])
    return _levels(cv2.remap(frame, at, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE))


def _levels(picture: Frame) -> Array:
    return cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), LOG)


def _straight_edges(picture: Frame, die_px: float, where: Array) -> tuple[Array, Array]:
    """Points, of which none crowds another, and the direction across the edge at each."""
    levels = cv2.GaussianBlur(light(picture, die_px, _STEPS / 2), (0, 0), 0.7)
    across, down = (cv2.Sobel(levels, cv2.CV_32F, n, 1 - n, scale=1 / 4) for n in (1, 0))
    doubled = across**2 - down**2, 2 * across * down  # so that opposite slopes add up
    cos, sin = (cv2.blur(part, (9, 9)) for part in doubled)
    strength = np.hypot(across, down)
    straight = np.hypot(cos, sin) > _STRAIGHT * cv2.blur(strength**2, (9, 9))
    allowed = cv2.resize(where.astype(np.uint8), levels.shape[::-1]) > 0
    on_the_ridge = strength > 0.9 * cv2.dilate(strength, np.ones((3, 3), np.uint8))
    strength[~(straight & allowed & on_the_ridge & (strength > _FAINTEST))] = 0
    strength[[0, 1, -2, -1]] = strength[:, [0, 1, -2, -1]] = 0
    side = min(_STEPS // 2, *strength.shape)
    rows, columns = (n // side for n in strength.shape)
    tiles = strength[: rows * side, : columns * side].reshape(rows, side, columns, side)
    blocks = tiles.transpose(0, 2, 1, 3).reshape(rows, columns, -1)
    row, column = np.nonzero(blocks.max(axis=2))
    chosen = np.unique(np.linspace(0, len(row), min(len(row), _MOST), endpoint=False).astype(int))
    row, column = row[chosen], column[chosen]
    down_by, across_by = np.divmod(blocks[row, column].argmax(axis=1), side)
    y, x = row * side + down_by, column * side + across_by
    angles = np.arctan2(sin[y, x], cos[y, x]) / 2
    cell_px = np.divide(picture.shape[1::-1], levels.shape[::-1])
    points = (np.column_stack([x, y]) + 0.5) * cell_px - 0.5
    return points, np.column_stack([np.cos(angles), np.sin(angles)])


def _smooth(slopes: Array) -> Array:
    """So that a blurred edge still matches itself."""
    return cv2.GaussianBlur(slopes, (7, 1), 1.5)


def _spread(slopes: Array) -> Array:
    """In samples, as the deviation of a Gaussian with this height and area."""
    steep = np.abs(slopes)
    return np.asarray(np.abs(slopes.sum(axis=1)) / (steep.max(axis=1) + 0.1) / math.sqrt(math.tau))
