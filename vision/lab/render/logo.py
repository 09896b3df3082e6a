"""What is printed on a face in place of pips: numerals, words, stars, faces and emblems."""

import math
import string

import cv2
import numpy as np

from vision.arrays import Array, Random
from vision.lab.render import stock
from vision.lab.render.texture import any_colour, blend, log_uniform, noise
from vision.read.inputs import turn

PRINT_PX = 48
_SIDE = 2 * PRINT_PX  # stencils are drawn large, then shrunk
_MIDDLE = _SIDE / 2
_X, _Y = (np.mgrid[:_SIDE, :_SIDE][::-1].astype(np.float32) + 0.5) / _MIDDLE - 1
_RADIUS, _ANGLE = np.hypot(_X, _Y), np.arctan2(_Y, _X)
_GLYPHS = "???!112233445566789" * 2 + string.ascii_uppercase + "&$%#@*+"


def star(points: int = 5, waist: float = 0.42) -> Array:
    """A stencil: 1 where there is ink. It fills the face."""
    angles = np.arange(2 * points) * math.pi / points
    reach = np.tile([1.0, waist], points) * _MIDDLE
    corners = np.column_stack([np.sin(angles) * reach, -np.cos(angles) * reach]) + _MIDDLE
    return _filled(corners)


def writing(text: str, font: int = 0, weight: int = 4) -> Array:
    """A stencil of the text, as large as fits."""
    lines = text.split()
    page = np.zeros((70 * len(lines) + 30, 64 * max(map(len, lines)) + 30), np.uint8)
    for row, line in enumerate(lines):
        width = cv2.getTextSize(line, font, 2, weight)[0][0]
        start = (page.shape[1] - width) // 2, 70 + 58 * row
        cv2.putText(page, line, start, font, 2, 255, weight, cv2.LINE_AA)
    left, top, width, height = cv2.boundingRect(page)
    zoom = (_SIDE - 4) / max(width, height)
    move = _MIDDLE - np.array([left + width / 2, top + height / 2]) * zoom
    fitted = cv2.warpAffine(page, np.column_stack([np.eye(2) * zoom, move]), (_SIDE, _SIDE))
    return np.asarray(fitted / np.float32(255))


def printed(stencil: Array, ink: Array, size: float = 0.72, angle: float = 0.0) -> Array:
    """The stencil in ink, `size` times as wide as the face: colour and opacity."""
    linear = turn(angle) * size
    move = (_MIDDLE - 0.5) * (1 - linear.sum(axis=1))
    layers = np.dstack([np.broadcast_to(ink, (_SIDE, _SIDE, 3)), stencil]).astype(np.float32)
    placed = cv2.warpAffine(layers, np.column_stack([linear, move]), (_SIDE, _SIDE))
    placed[..., :3] = layers[..., :3]
    return cv2.resize(placed, (PRINT_PX, PRINT_PX), interpolation=cv2.INTER_AREA)


def sample(picture: Array, u: Array, v: Array) -> Array:
    """The print's colour and opacity at points of the face, which spans -1 to 1."""
    row, column = np.clip((np.stack([v, u]) + 1) * PRINT_PX / 2, 0, PRINT_PX - 1).astype(np.intp)
    return np.asarray(picture[row, column])


def drawing(rng: Random) -> Array:
    """A stencil of a shape, an emblem, a head or a scribble."""
    return (_shape, _emblem, _head, _strokes)[rng.integers(4)](rng)


def random_logo(rng: Random, ink: Array, icons: bool = False) -> Array:
    """A print that nobody would take for pips. `icons` needs the `train` extra."""
    kinds = (numeral, numeral, word, _shape, _shape, _emblem, _emblem, _emblem, _head, _head)
    draw = (*kinds, _strokes, ornament)[rng.integers(len(kinds) + 2)]
    if icons and rng.random() < 0.35:
        draw = stock.icon
    stencil = draw(rng)
    while _like_pips(stencil):
        stencil = draw(rng)
    if draw is ornament:
        return printed(stencil, ink, rng.uniform(0.7, 0.92))
    if rng.random() < 0.16:
        stencil = _framed(stencil, rng)
    colours = np.tile(ink, (_SIDE, _SIDE, 1))
    if rng.random() < 0.15:
        blend(colours, any_colour(rng), np.clip(noise(rng, stencil.shape, 25) * 9, 0, 1))
    angle = rng.choice([0, math.pi / 4, rng.uniform(0, math.tau)], p=[0.6, 0.25, 0.15])
    return printed(stencil * rng.uniform(0.8, 1), colours, rng.uniform(0.48, 0.88), angle)


def numeral(rng: Random) -> Array:
    text = str(rng.choice(list(_GLYPHS)))
    if rng.random() < 0.15:
        text += str(rng.choice(list(_GLYPHS + "....")))
    stencil = _lettering(text, rng)
    if text in "69" and rng.random() < 0.6:
        underline = (np.abs(_X) < 0.3) & (np.abs(_Y - 0.9) < 0.07)
        stencil = np.maximum(_shrunk(stencil, 0.72), underline)
    return stencil


def word(rng: Random) -> Array:
    letters = list(string.ascii_uppercase if rng.random() < 0.7 else string.ascii_letters)
    lines = (
        "".join(rng.choice(letters, rng.integers(2, 8))) for _ in range(rng.choice([1, 1, 2, 3]))
    )
    stencil = _lettering(" ".join(lines), rng)
    if rng.random() < 0.3:
        stencil = np.maximum(np.roll(stencil, 25, 0), np.roll(_shrunk(_emblem(rng), 0.55), -18, 0))
    return stencil


def ornament(rng: Random) -> Array:
    """Scrollwork over the whole face, round a numeral."""
    scrolls = np.clip(noise(rng, _X.shape, rng.uniform(4, 11)) * 4 + rng.uniform(0, 3), 0, 1)
    middle = _shrunk(numeral(rng), rng.uniform(0.45, 0.7))
    return np.asarray(np.maximum(scrolls, cv2.dilate(middle, np.ones((9, 9)))) * (1 - middle))


def _lettering(text: str, rng: Random) -> Array:
    stencil = writing(text, int(rng.choice([0, 1, 2, 3, 4, 6, 7, 16])), int(rng.integers(1, 6)))
    soft = cv2.GaussianBlur(stencil, (0, 0), rng.uniform(1, 5) / len(text) ** 0.7)
    bold = np.clip((soft / soft.max() - rng.uniform(0.1, 0.7)) * 6 + 0.5, 0, 1) * (soft > 0.02)
    return _warped(bold, rng, rng.uniform(0, 2.5))


def _shape(rng: Random) -> Array:
    """Stars, flowers, crosses, hearts, moons and arrows."""
    kind = rng.integers(7)
    if kind < 2:
        stencil = star(int(rng.choice([3, 4, 5, 5, 5, 6, 8])), rng.uniform(0.25, 0.62))
    elif kind == 2:
        petals = np.abs(np.cos(_ANGLE * rng.integers(3, 8) / 2)) ** rng.uniform(0.3, 1)
        stencil = rng.uniform(0.1, 0.3) + 0.7 * petals > _RADIUS
    elif kind == 3:
        flare = rng.uniform(0.08, 0.33) + _RADIUS * rng.choice([0, 0.25])
        stencil = (np.minimum(abs(_X), abs(_Y)) < flare) & (np.maximum(abs(_X), abs(_Y)) < 0.9)
    elif kind == 4:
        stencil = _X**2 + (1.2 * _Y - 0.3 + np.sqrt(abs(_X)) * 0.8) ** 2 < 0.75
        stencil |= (abs(_X) < -_Y * 0.25) & (rng.random() < 0.4)
    elif kind == 5:
        stencil = (_RADIUS < 0.95) & (np.hypot(_X - rng.uniform(0.3, 0.6), _Y) > 0.75)
    else:
        stencil = _filled(rng.uniform(0, _SIDE, (rng.integers(3, 8), 2)))
        stencil = np.maximum(stencil, stencil[:, ::-1])
    stencil = np.asarray(stencil, np.float32)
    return _outline(stencil, rng) if rng.random() < 0.25 else stencil


def _emblem(rng: Random) -> Array:
    """An ink blot, often symmetrical, which passes for a crest, an animal or a leaf."""
    field = noise(rng, _X.shape, log_uniform(rng, 12, 40))
    field += noise(rng, _X.shape, rng.uniform(4, 10)) * rng.uniform(0, 0.6)
    if rng.random() < 0.65:
        field = (field + field[:, ::-1]) * 0.7
    if rng.random() < 0.2:
        field = (field + np.rot90(field) + np.rot90(field, 2) + np.rot90(field, 3)) * 0.5
    stencil = np.clip((field + rng.uniform(1.5, 4) * (0.68 - _RADIUS)) * 6, 0, 1) * (_RADIUS < 1)
    if rng.random() < 0.5:
        lines = noise(rng, _X.shape, rng.uniform(7, 22))
        stencil *= np.clip(np.abs(lines + lines[:, ::-1]) * rng.uniform(2, 6) - 0.5, 0, 1)
    return _outline(stencil, rng) if rng.random() < 0.15 else np.asarray(stencil, np.float32)


def _head(rng: Random) -> Array:
    """Smileys, skulls and beasts: two eyes are not two pips."""
    eyes = np.hypot(abs(_X) - rng.uniform(0.25, 0.4), (_Y + rng.uniform(-0.1, 0.35)) * 0.9)
    features = eyes < rng.uniform(0.1, 0.23)
    if rng.random() < 0.5:
        features |= (abs(_RADIUS - 0.6) < rng.uniform(0.04, 0.1)) & (rng.uniform(0.15, 0.35) < _Y)
        head = _RADIUS < 0.97
        if rng.random() < 0.55:
            rim = head & (rng.uniform(0.8, 1.05) < _RADIUS)
            return np.asarray(features | rim, np.float32)
    else:
        head = np.hypot(_X / rng.uniform(0.7, 0.95), (_Y + 0.2) / 0.75) < 1
        head |= (abs(_X) < rng.uniform(0.3, 0.55)) & (abs(_Y - 0.5) < 0.42)
        features |= abs(_X) + abs(_Y - 0.4) < rng.uniform(0, 0.15)
        features |= (_Y > 0.68) & (np.cos(_X * 22) > rng.uniform(0.3, 1.3))
        if rng.random() < 0.3:
            bones = (abs(abs(_X) - abs(_Y)) < 0.13) & (_RADIUS > 0.5)
            return np.asarray(np.maximum(_shrunk(head & ~features, 0.65), bones))
    return _warped(np.asarray(head & ~features, np.float32), rng, rng.uniform(0, 3))


def _strokes(rng: Random) -> Array:
    page = np.zeros(_X.shape, np.uint8)
    path = rng.integers(8, _SIDE - 8, (rng.integers(3, 8), 2), np.int32)
    cv2.polylines(page, [path], False, 255, int(rng.integers(4, 18)), cv2.LINE_AA)
    return _warped(page / np.float32(255), rng, 5)


def _framed(stencil: Array, rng: Random) -> Array:
    """Inside a ring or a box, or cut out of a solid one."""
    reach = _RADIUS if rng.random() < 0.7 else np.maximum(abs(_X), abs(_Y)) * 1.1
    inner = _shrunk(stencil, rng.uniform(0.6, 0.8))
    if rng.random() < 0.5:
        return np.asarray((reach < 0.98) * (1 - inner))
    return np.asarray(np.maximum(inner, (reach < 0.98) & (reach > rng.uniform(0.8, 0.92))))


def _like_pips(stencil: Array) -> bool:
    """Whether it is next to nothing, or only round spots."""
    ink = (stencil > 0.5).astype(np.uint8)
    outlines = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    circles = sum(math.pi * cv2.minEnclosingCircle(outline)[1] ** 2 for outline in outlines)
    return bool(ink.mean() < 0.07 or ink.sum() > (0.8 if len(outlines) == 1 else 0.66) * circles)


def _filled(corners: Array) -> Array:
    page = np.zeros(_X.shape, np.uint8)
    cv2.fillPoly(page, [corners.round().astype(np.int32)], 255, cv2.LINE_AA)
    return np.asarray(page / np.float32(255))


def _outline(stencil: Array, rng: Random) -> Array:
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.integers(8, 18)),) * 2)
    return np.asarray(stencil - cv2.erode(stencil, brush, borderValue=(0,)), np.float32)


def _shrunk(stencil: Array, zoom: float) -> Array:
    matrix = cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), 0, zoom)
    return cv2.warpAffine(stencil.astype(np.float32), matrix, _X.shape)


def _warped(stencil: Array, rng: Random, pixels: float) -> Array:
    x, y = (
        (axis + 1) * _MIDDLE + noise(rng, _X.shape, 35) * np.float32(pixels) for axis in (_X, _Y)
    )
    return cv2.remap(stencil.astype(np.float32), x, y, cv2.INTER_LINEAR)
