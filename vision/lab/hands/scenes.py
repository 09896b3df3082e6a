"""Pairs of small pictures, of a floor as it was learned and as it is now, with the truth.

The network sees a die as four cells, so shapes are crude. What matters is how light behaves: a
shadow scales the floor and keeps its pattern, and a hand hides it and has a shading of its own.
"""

import math

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.lab.render.texture import any_colour, bgr, blend, hsv, log_uniform, noise
from vision.track.picture import CELLS

SIDE = 12 * CELLS
_SHAPE = SIDE, SIDE
_DOWN, _ACROSS = np.indices(_SHAPE, np.float32)
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)]
_SPRITE = 3 * CELLS  # half the side of the square in which one die is drawn

Limb = tuple[complex, complex, float, float]  # from, to, radius and height, in die edges


class Scene:
    """A room and a camera. Each `picture` is another moment in it."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._colour = _surface_colour(rng)
        self._die_px = CELLS * rng.uniform(0.8, 1.25)
        ivory, black = hsv(0.12, 0.15 * rng.random(), 0.9), hsv(0, 0, rng.uniform(0.05, 0.2))
        camouflaged = self._colour * rng.uniform(0.8, 1.3)
        self._body = (ivory, ivory, black, camouflaged, *(any_colour(rng),) * 3)[rng.integers(7)]
        self._pip = np.full(3, 0.08 if self._body.mean() > 0.5 else 0.9, np.float32)
        self._slant = complex(*rng.normal(0, rng.choice([0.35, 0.5, 0.8]), 2))  # shadow per height
        tint = np.exp(rng.normal(0, rng.choice([0.02, 0.05, 0.12])) * bgr(1, 0, -1))
        self._shade = (rng.uniform(0.22, 0.9) * tint).astype(np.float32)
        self._softness = log_uniform(rng, 0.3, 5)
        self._lean = complex(*rng.normal(0, 0.18, 2))  # how far a die's top seems from its foot
        self._light = log_uniform(rng, 0.35, 1.25) * np.exp(rng.normal(0, 0.12, 3))
        self._grain, self._gamma = log_uniform(rng, 0.3, 3.5), rng.uniform(0.85, 1.15)
        self._fingertips = 0j  # of the last arm that was drawn
        self._floor = self._paint_floor()

    def pair(self) -> tuple[Frame, Frame, Array]:
        """The learned floor, which may be stale, and the present with its three maps of truth."""
        rng = self._rng
        floor = self._floor
        if rng.random() < 0.5:  # the tray has crept, or the camera rings
            drift: Array = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.normal(0, 0.4), 1)
            drift[:, 2] += rng.normal(0, rng.choice([0.3, 0.7, 1.6]), 2)
            floor = cv2.warpAffine(floor, drift, _SHAPE, borderMode=cv2.BORDER_REFLECT)
        then, _ = self._picture(
            floor, rng.random() < 0.1, int(rng.integers(5)) * (rng.random() < 0.2)
        )
        smeared = cv2.blur(then, (3 * CELLS,) * 2)
        for _ in range(rng.integers(4) * (rng.random() < 0.3)):  # it was never seen under a die
            hole = _distance(self._anywhere()) < CELLS
            then[hole] = smeared[hole]
        now, truth = self._picture(
            self._floor, rng.choice([0, 1, 1, 1, 1, 2]), int(rng.integers(8))
        )
        return then, now, truth

    def _picture(self, floor: Array, hands: int, dice: int) -> tuple[Frame, Array]:
        rng = self._rng
        canvas, truth = floor.copy(), np.zeros((*_SHAPE, 3), np.float32)
        overhead = self._overhead()
        arms = [self._arm() for _ in range(hands)]
        shadow = overhead.copy()
        for _, alpha in arms:
            shadow = np.maximum(shadow, _shifted(alpha, self._slant * rng.uniform(1, 7) * CELLS))
        shadow = cv2.GaussianBlur(shadow, (0, 0), self._softness)
        near = self._fingertips if hands and rng.random() < 0.5 else self._anywhere()
        self._scatter(canvas, truth, dice, near, rng.choice([1.0, 2, 4]), 1)
        blend(canvas, canvas * self._shade, shadow)
        for colour, alpha in arms:
            blend(colour, colour * self._shade, _shifted(overhead, -2 * CELLS * self._slant))
            if rng.random() < 0.15:  # a phone's smoothing leaves a trail
                trail = _shifted(alpha, complex(*rng.normal(0, CELLS, 2)))
                blend(canvas, colour, trail * rng.uniform(0.1, 0.35))
            blend(canvas, colour, alpha)
            truth *= 1 - alpha[..., None]
            truth[..., 0] += alpha
            palm = np.argwhere(cv2.erode(alpha, np.ones((3 * CELLS,) * 2)) > 0.9)
            if len(palm) and rng.random() < 0.25:
                middle = complex(*rng.choice(palm)[::-1])
                count = int(rng.integers(1, 7))
                self._scatter(canvas, truth, count, middle, 0.9, rng.uniform(1, 1.4))
        return self._develop(canvas), truth

    def _develop(self, canvas: Array) -> Frame:
        rng = self._rng
        uneven = 1 + rng.choice([0.01, 0.03, 0.1]) * noise(rng, _SHAPE, SIDE)
        gain = self._light * np.exp(rng.normal(0, 0.08) + rng.normal(0, 0.015, 3))
        lit = cv2.pow(np.abs(canvas * uneven[..., None] * gain.astype(np.float32)), self._gamma)
        grain = self._grain * rng.standard_normal(canvas.shape, np.float32)
        sharp = cv2.GaussianBlur(255 * lit, (0, 0), rng.uniform(0.3, 0.7))
        return np.asarray((sharp + grain).clip(0, 255), np.uint8)

    def _anywhere(self) -> complex:
        return complex(*self._rng.uniform(0, SIDE, 2))

    def _paint_floor(self) -> Array:
        rng = self._rng
        floor = _patterned(rng, self._colour, 0.45)
        if rng.random() < 0.1:  # pictures of dice
            count = int(rng.integers(1, 4))
            self._scatter(floor, np.zeros_like(floor), count, self._anywhere(), 4, 1)
        if rng.random() < 0.75:
            middle = complex(1, 1) * SIDE / 2 + complex(*rng.normal(0, 2 * CELLS, 2))
            x, y = _turned(middle, rng.normal(0, 0.1))
            half = rng.uniform(4, 7.5, 2) * CELLS
            beyond = np.maximum(np.abs(x) - half[0], np.abs(y) - half[1])
            wall, rim = _surface_colour(rng), rng.uniform(0.3, 1.2) * CELLS
            blend(floor, wall * rng.uniform(0.4, 0.9), beyond.clip(0, 1))
            blend(floor, wall, (beyond - rim).clip(0, 1))
            table = _patterned(rng, _surface_colour(rng), 0.3)
            blend(floor, table, (beyond - rim - rng.uniform(0.3, 1) * CELLS).clip(0, 1))
            cast = _shifted(beyond.clip(0, 1), self._slant * 2 * CELLS) * (beyond < 0)
            blend(floor, floor * self._shade, cast)
        return floor

    def _overhead(self) -> Array:
        """The shadow of a head, or of a hand that is out of view."""
        rng, kind = self._rng, self._rng.random()
        if kind < 0.15:
            return self._arm()[1]
        if kind > 0.45:
            return np.zeros(_SHAPE, np.float32)
        radius, angle = rng.uniform(3, 12) * CELLS, rng.uniform(0, math.tau)
        x, y = _turned(self._anywhere() + radius * rng.random() * np.exp(1j * angle), angle)
        inside = radius - np.hypot(x, y * rng.uniform(0.7, 1.4))
        return np.asarray((inside / log_uniform(rng, 1, 12)).clip(0, 1), np.float32)

    def _arm(self) -> tuple[Array, Array]:
        """Its colour and its opacity."""
        rng, kind = self._rng, self._rng.random()
        skin = _skin(rng) if kind < 0.7 else any_colour(rng)
        if kind > 0.8:
            skin = self._colour * rng.uniform(0.7, 1.3) * np.exp(rng.normal(0, 0.06, 3))
        scale = CELLS * log_uniform(rng, 0.65, 2)
        angle = rng.uniform(0, math.tau)
        self._fingertips = self._anywhere() + 3 * CELLS * rng.normal() * np.exp(1j * angle)
        x, y = _turned(self._fingertips, angle)
        x, y = x / scale, y / scale * rng.choice([-1, 1])
        hand = _hand(rng)
        parts = [(_heights(hand, x, y), skin)]
        nails = [(tip, tip + 0.3, 0.3, height + 0.4) for tip, _, _, height in hand[:5]]
        parts.append((_heights(nails, x, y), skin + rng.uniform(0, 0.5) * (1 - skin)))
        cuff = rng.uniform(7, 14)
        sleeve = _patterned(rng, any_colour(rng), 0.3)
        parts.append((_heights([(cuff, 40, rng.uniform(1.6, 2.6), 0.3)], x, y), sleeve))
        if rng.random() < 0.15:
            cup = -rng.uniform(0, 3), 0.1, rng.uniform(1.4, 2.4), rng.uniform(-2, 0)
            parts.append((_heights([cup], x, y), any_colour(rng)))
        top = np.max([height for height, _ in parts], axis=0)
        colour = np.empty((*_SHAPE, 3), np.float32)
        colour[:] = skin
        for height, paint in parts[1:]:
            blend(colour, paint, ((height == top) & (top > -9)).astype(np.float32))
        down, across = np.gradient(cv2.GaussianBlur(np.maximum(top, -1), (0, 0), 0.7) * scale)
        facing = 1 + across * self._slant.real + down * self._slant.imag
        facing = (facing / np.sqrt(1 + across**2 + down**2)).clip(0, 1.1)
        ambient = float(self._shade.mean().clip(0.3, 0.8))
        mottle = 1 + rng.uniform(0, 0.06) * noise(rng, _SHAPE, rng.uniform(3, 12))
        colour *= ((ambient + (1 - ambient) * facing) * mottle)[..., None]
        smear = _streak(rng, 1.5 * CELLS * rng.random() ** 3)
        alpha = cv2.blur((top > -9).astype(np.float32), (2, 2))
        return cv2.filter2D(colour, -1, smear), cv2.filter2D(alpha, -1, smear)

    def _scatter(
        self, canvas: Array, truth: Array, count: int, near: complex, spread: float, zoom: float
    ) -> None:
        size, places = self._die_px * zoom, list[complex]()
        for _ in range(4 * count):
            place = near + complex(*self._rng.normal(0, spread * size, 2))
            inside = min(place.real, place.imag) >= 0 and max(place.real, place.imag) < SIDE
            if inside and len(places) < count and all(abs(place - p) > 1.05 * size for p in places):
                places.append(place)
                self._die(canvas, truth, place, size)

    def _die(self, canvas: Array, truth: Array, place: complex, size: float) -> None:
        rng = self._rng
        left, top = (max(int(n) - _SPRITE, 0) for n in (place.real, place.imag))
        window = np.s_[top : top + 2 * _SPRITE, left : left + 2 * _SPRITE]
        offsets = (_ACROSS[window] + 1j * _DOWN[window] - place).astype(np.complex64)
        turn, flying = np.exp(1j * rng.uniform(0, math.tau)) / size, rng.random() < 0.35

        def square(shift: complex) -> Array:
            at = (offsets - shift * size) * turn
            inside = (0.5 - np.maximum(abs(at.real), abs(at.imag))) * size + 0.5
            return np.asarray(inside.clip(0, 1), np.float32)

        lean = self._lean + complex(*rng.normal(0, 0.22 if flying else 0.08, 2))
        face, side = square(-lean / 2), square(lean / 2)
        count, pips = rng.integers(1, 7), np.zeros_like(face)
        for across, down in _CORNERS[: count // 2 * 2] + [(0, 0)] * (count % 2):
            apart = abs((offsets + lean * size / 2) * turn - complex(across, down) / 4)
            pips += ((0.1 - apart) * size + 0.5).clip(0, 1)
        alpha = np.maximum(face, side)
        colour = self._body * (alpha * (1 - (1 - face) * rng.uniform(0.1, 0.5)))[..., None]
        blend(colour, self._pip, pips.clip(0, 1))
        reach = self._slant * rng.uniform(0.6, 3 if flying else 1.3)
        cast = np.max([square(reach * share) for share in (0.35 + 0.5 * flying, 1)], axis=0)
        smear = _streak(rng, flying * 2 * size * rng.random() ** 2)
        colour, alpha, cast = (cv2.filter2D(layer, -1, smear) for layer in (colour, alpha, cast))
        part = canvas[window]
        blend(part, part * self._shade, cv2.GaussianBlur(cast, (0, 0), self._softness / 3))
        part[:] = part * (1 - alpha[..., None]) + colour
        middle = np.exp(-((abs(offsets) / (0.4 * CELLS)) ** 2))
        truth[window][..., 1:] = np.maximum(truth[window][..., 1:], np.dstack([alpha, middle]))


def _hand(rng: Random) -> list[Limb]:
    """The fingertips are near the origin, and the arm runs along the real axis."""
    reach, fan, pointing = rng.uniform(0.8, 3.6), rng.uniform(-0.1, 0.5), rng.random() < 0.2
    limbs: list[Limb] = []
    for n, across in enumerate((1.35, 0.45, -0.45, -1.35)):
        length = (3.8 if n == 0 else 0.8) if pointing else reach * rng.uniform(0.75, 1.1)
        tip = complex(3 - length, across * (1 + fan * length / 2))
        limbs.append((tip, complex(3.2, across), rng.uniform(0.38, 0.52), 0.5))
    wrist = complex(7, rng.normal(0, 0.3))
    thumb = complex(rng.uniform(1, 3.5), rng.uniform(1.6, 3.8))
    return [
        *limbs,
        (thumb, 5.6 + 1.2j, 0.55, 0.1),
        (3.9 + 0.6j, 5.8 + 0.3j, 1.3, -0.1),
        (3.9 - 0.6j, 5.8 - 0.3j, 1.3, -0.1),
        (5, wrist, 1.3, -0.1),
        (wrist, complex(40, rng.normal(0, 2)), rng.uniform(1.2, 1.7), -0.1),
    ]


def _heights(limbs: list[Limb], x: Array, y: Array) -> Array:
    """Of the highest of these capsules over each point; -9 beside them all."""
    top = np.full(_SHAPE, -9, np.float32)
    for start, end, radius, height in limbs:
        across, down, run = x - start.real, y - start.imag, complex(end - start)
        along = ((across * run.real + down * run.imag) / abs(run) ** 2).clip(0, 1)
        inside = radius**2 - (across - along * run.real) ** 2 - (down - along * run.imag) ** 2
        np.maximum(top, height + np.sqrt(np.abs(inside)), out=top, where=inside > 0)
    return top


def _skin(rng: Random) -> Array:
    return hsv(rng.uniform(0.01, 0.09), rng.uniform(0.15, 0.6), rng.uniform(0.2, 0.95))


def _surface_colour(rng: Random) -> Array:
    wood = hsv(rng.uniform(0.05, 0.12), rng.uniform(0.25, 0.7), rng.uniform(0.25, 0.85))
    grey = hsv(rng.random(), rng.uniform(0, 0.1), rng.choice([0.1, 0.2, 0.5, 0.8, 0.92]))
    return (wood, grey, any_colour(rng), any_colour(rng))[rng.integers(4)]


def _patterned(rng: Random, colour: Array, chance: float) -> Array:
    """A grain, and by that chance checks, stripes or print."""
    grain = noise(rng, _SHAPE, log_uniform(rng, 1, 30), log_uniform(rng, 1, 6))
    canvas = np.asarray(colour * (1 + log_uniform(rng, 0.005, 0.12) * grain[..., None]), np.float32)
    if rng.random() > chance:
        return canvas
    if rng.random() < 0.45:
        ink, period = any_colour(rng), log_uniform(rng, 0.5, 4) * CELLS
        for axis in _turned(0, rng.choice([0, rng.uniform(0, 3)]))[: rng.integers(1, 3)]:
            wave = np.sin(axis * (math.tau / period)) * (period / 6) + 0.5
            blend(canvas, ink, wave.clip(0, 1) * rng.uniform(0.4, 0.9))
        return canvas
    for _ in range(rng.integers(1, 4)):
        marks = np.zeros(_SHAPE, np.uint8)
        for x, y, extent in rng.integers(0, SIDE, (rng.integers(1, 7), 3)).tolist():
            if rng.random() < 0.5:
                cv2.circle(marks, (x, y), 2 + extent // 8, 255, rng.choice([-1, 1, 2]), cv2.LINE_AA)
            else:
                text = "".join(map(chr, rng.integers(48, 122, 14)))
                cv2.putText(marks, text, (x - 40, y), 0, 0.15 + extent / 200, 255, 1, cv2.LINE_AA)
        blend(canvas, any_colour(rng), marks / np.float32(255))
    return canvas


def _turned(origin: complex, angle: float) -> tuple[Array, Array]:
    x, y = _ACROSS - float(origin.real), _DOWN - float(origin.imag)
    cos, sin = math.cos(angle), math.sin(angle)
    return x * cos + y * sin, y * cos - x * sin


def _distance(origin: complex) -> Array:
    return np.asarray(np.hypot(*_turned(origin, 0)))


def _shifted(layer: Array, by: complex) -> Array:
    matrix = np.array([[1, 0, by.real], [0, 1, by.imag]])
    return cv2.warpAffine(layer, matrix, _SHAPE, borderMode=cv2.BORDER_REPLICATE)


def _streak(rng: Random, length: float) -> Array:
    """The kernel of a movement's blur."""
    half, angle = int(length / 2), rng.uniform(0, math.pi)
    across, down = round(half * math.cos(angle)), round(half * math.sin(angle))
    kernel = np.zeros((2 * half + 1,) * 2, np.float32)
    cv2.line(kernel, (half - across, half - down), (half + across, half + down), 1)
    return np.asarray(kernel / kernel.sum())
