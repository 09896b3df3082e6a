"""Floors with something on them: handwriting, drawings, text, a box's lid, checks and dots.

Each function draws on an upright 8-bit sheet, which `laid_down` then turns.
"""

import math
import string
from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.lab.render import logo, stock
from vision.lab.render.texture import any_colour, hsv, log_uniform, noise
from vision.read.inputs import turn

_LETTERS = list(string.ascii_lowercase * 3 + string.ascii_uppercase + string.digits + ".,:;!?*o")


def laid_down(canvas: Array, rng: Random, draw: Callable[[Frame, Random], None]) -> None:
    """Draws on the canvas at any angle, a little foreshortened."""
    height, width = canvas.shape[:2]
    side = int(max(height, width) * 1.5)
    sheet = cv2.resize(cv2.convertScaleAbs(canvas, alpha=255), (side, side))
    draw(sheet, rng)
    linear = np.diag([1, rng.uniform(0.75, 1)]) @ turn(rng.normal(0, rng.choice([0.05, 2, 2])))
    matrix = np.column_stack([linear, (width / 2, height / 2) - linear @ (side / 2, side / 2)])
    turned = cv2.warpAffine(sheet, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
    canvas[:] = turned / np.float32(255)


def handwriting(sheet: Frame, rng: Random) -> None:
    """Notes in pen or pencil, with bullets and boxes, often on ruled or squared paper."""
    side, pen, tall = len(sheet), _pen(sheet, rng), log_uniform(rng, 5, 24)
    pitch, weight = tall * rng.uniform(1.5, 2.6), 1 + int(rng.random() * tall / 9)
    if rng.random() < 0.4:
        _rule(sheet, rng, pitch)
    for y in np.arange(tall, side, pitch):
        x = rng.uniform(0, side / 3)
        while x < side:
            if rng.random() < 0.2:
                cv2.circle(sheet, (int(x), int(y)), int(tall * rng.uniform(0.1, 0.3)), pen, -1, 16)
                x += tall
            word = _scrawl(rng) * tall + (x, y)
            _stroke(sheet, word, pen, weight)
            x = word[:, 0].max() + tall * log_uniform(rng, 0.5, 5)
    for _ in range(rng.integers(5)):
        _outline(sheet, rng, rng.uniform(0, side, 2), log_uniform(rng, 25, 160), pen, weight)


def drawings(sheet: Frame, rng: Random, icons: bool = False) -> None:
    """Doodles all over, as on wrapping paper or in a colouring book."""
    pen, pitch, weight = _pen(sheet, rng), rng.uniform(38, 95), int(rng.integers(1, 4))
    coloured, solid = rng.random(2) < (0.35, 0.3)
    for cell in np.ndindex(*[int(len(sheet) / pitch) + 1] * 2):
        at, size = (cell + rng.uniform(0.2, 0.8, 2)) * pitch, pitch * rng.uniform(0.55, 1.3)
        ink = _colour(rng) if coloured else pen
        if rng.random() < 0.3:
            _outline(sheet, rng, at, size, ink, weight)
            for detail in at + rng.normal(0, size / 5, (rng.integers(6), 2)):
                _outline(sheet, rng, detail, size * log_uniform(rng, 0.06, 0.4), ink, weight)
            continue
        stencil = stock.icon(rng) if icons else logo.drawing(rng)
        _stamp(sheet, stencil, at, size, rng.uniform(0, math.tau), ink, 0 if solid else weight)


def text(sheet: Frame, rng: Random) -> None:
    """A page of print, with headlines."""
    pen, tall, y = _pen(sheet, rng), log_uniform(rng, 5, 20), 0.0
    while y < len(sheet):
        headline = rng.random() < 0.15
        size = tall * (rng.uniform(1.5, 4) if headline else 1)
        y += size * rng.uniform(1.3, 1.7)
        ink = _colour(rng) if headline else pen
        _write(sheet, rng, np.array([0, y]), size, int(len(sheet) / size / 3) + 1, ink)


def lid(sheet: Frame, rng: Random, pictures: bool = False) -> None:
    """A printed box: panels of colour, pictures, badges and lettering, one over the other."""
    side = len(sheet)
    if pictures and rng.random() < 0.5:
        photograph(sheet, rng)
    for size in sorted(log_uniform(rng, 12, 220) for _ in range(rng.integers(8, 60)))[::-1]:
        at, kind, ink = rng.uniform(0, side, 2), rng.random(), _colour(rng)
        if kind < 0.4:
            shape = _rounded(rng) * size + at
            cv2.fillPoly(sheet, [shape.astype(np.int32)], ink, cv2.LINE_AA)
            if rng.random() < 0.4:
                _stroke(sheet, shape, _colour(rng), int(rng.integers(1, 5)))
        elif kind < 0.7:
            _write(sheet, rng, at - (size, 0), size * 0.35 + 3, int(rng.integers(1, 4)), ink)
        else:
            stencil = stock.icon(rng) if pictures else logo.drawing(rng)
            _stamp(sheet, stencil, at, min(size, 110), rng.normal(0, 0.4), ink, 0)


def photograph(sheet: Frame, rng: Random) -> None:
    """Part of a real photograph, often in other colours."""
    picture, side = stock.photograph(rng), len(sheet)
    part = int(min(picture.shape[:2]) * log_uniform(rng, 0.25, 1))
    top, left = (rng.integers(n - part + 1) for n in picture.shape[:2])
    cut = cv2.resize(picture[top : top + part, left : left + part], (side, side))
    mix = rng.permutation(np.diag(rng.uniform(0.4, 1.4, 3))) + rng.normal(0, 0.15, (3, 3))
    sheet[:] = cv2.transform(255 - cut if rng.random() < 0.2 else cut, mix)


def checks(sheet: Frame, rng: Random) -> None:
    """Gingham or tartan: the same bands of colour in the warp and the weft."""
    side, count = len(sheet), rng.choice([2, 2, 4, 6, 8])
    widths = [int(log_uniform(rng, 3, 50)) for _ in range(count)]
    colours = [sheet[0, 0] if n % 2 else _colour(rng) for n in range(count)]
    sett = np.repeat(np.array(colours, np.float32), widths[0] if count == 2 else widths, axis=0)
    threads = sett[np.arange(side) % len(sett)]
    weave = 1 + noise(rng, (side, side), rng.uniform(1, 3)) * rng.uniform(0, 0.15)
    cloth = cv2.convertScaleAbs((threads[:, None] + threads) * weave[..., None], alpha=0.5)
    rows, columns = np.indices((side, side), np.float32)
    creases = noise(rng, (side, side), 60) * np.float32(rng.uniform(0, 4))
    sheet[:] = cv2.remap(cloth, columns + creases, rows + creases.T, cv2.INTER_LINEAR)


def dots(sheet: Frame, rng: Random) -> None:
    """Polka dots, pegboard or studs, which are pips without a die."""
    pitch, ink = log_uniform(rng, 10, 60), _colour(rng)
    radius, stagger = pitch * rng.uniform(0.1, 0.36), rng.choice([0, 0.5])
    jitter, kept = rng.choice([0, 0, 0.15]), rng.choice([1, 1, 0.6])
    for row, column in np.ndindex(*[int(len(sheet) / pitch) + 1] * 2):
        if rng.random() < kept:
            x, y = ((column + row % 2 * stagger, row) + rng.normal(0, jitter, 2)) * pitch * 4
            cv2.circle(sheet, (int(x), int(y)), int(radius * 4), ink, -1, cv2.LINE_AA, 2)


def _colour(rng: Random) -> list[float]:
    colour = any_colour(rng) if rng.random() < 0.7 else hsv(0, 0, rng.choice([0.05, 0.95]))
    return [float(channel) * 255 for channel in colour]


def _pen(sheet: Frame, rng: Random) -> list[float]:
    """Dark on light paper, and chalk on dark."""
    value = rng.uniform(0, 0.45) if sheet[0].mean() > 80 else rng.uniform(0.6, 1)
    return [float(channel) * 255 for channel in hsv(rng.random(), rng.random() ** 2, value)]


def _rule(sheet: Frame, rng: Random, pitch: float) -> None:
    lines, tint = np.arange(0, len(sheet), pitch).astype(int), hsv(0.6, 0.2, rng.uniform(0.6, 0.95))
    sheet[lines] = sheet[lines] * tint
    if rng.random() < 0.5:
        sheet[:, lines] = sheet[:, lines] * tint


def _scrawl(rng: Random) -> Array:
    """One joined-up word, in letter heights: a pen that circles as it moves along."""
    turns = np.linspace(0, 1, 10 * (letters := int(rng.integers(2, 9)))) * letters
    reach = rng.choice([0.1, 0.3, 0.35, 0.4, 0.9], (2, 2 * letters))
    wide, high = (np.interp(turns * 2, np.arange(2 * letters), each) for each in reach)
    phase = turns * math.tau + np.cumsum(rng.normal(0, 0.25, len(turns)))
    y = high * np.sin(phase)
    return np.column_stack([turns * 0.55 + 0.7 * wide * np.cos(phase) - 0.3 * y, y])


def _rounded(rng: Random) -> Array:
    """A closed line about one unit across, from an ellipse to a rectangle."""
    angles = np.linspace(0, math.tau, 41)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    shape = np.sign(circle) * np.abs(circle) ** rng.choice([0.05, 0.25, 0.5, 1, 1])
    return np.asarray(shape * (0.5, rng.uniform(0.25, 0.55)) @ turn(rng.normal(0, 0.5)))


def _outline(
    sheet: Frame, rng: Random, at: Array, size: float, ink: list[float], weight: int
) -> None:
    shape = _rounded(rng) * size + at + np.cumsum(rng.normal(0, size / 250, (41, 2)), axis=0)
    if size < 14 and rng.random() < 0.5:
        cv2.fillPoly(sheet, [shape.astype(np.int32)], ink, cv2.LINE_AA)
    _stroke(sheet, shape, ink, weight)


def _stroke(sheet: Frame, points: Array, ink: list[float], weight: int) -> None:
    cv2.polylines(sheet, [(points * 4).astype(np.int32)], False, ink, weight, cv2.LINE_AA, 2)


def _write(sheet: Frame, rng: Random, at: Array, tall: float, words: int, ink: list[float]) -> None:
    letters = rng.choice(_LETTERS, (words, 8))
    line = " ".join("".join(word[: rng.integers(1, 9)]) for word in letters)
    font, weight = int(rng.choice([0, 2, 3, 4, 6, 16])), 1 + int(rng.random() * tall / 7)
    cv2.putText(sheet, line, (int(at[0]), int(at[1])), font, tall / 22, ink, weight, cv2.LINE_AA)


def _stamp(
    sheet: Frame, stencil: Array, at: Array, size: float, angle: float, ink: list[float], line: int
) -> None:
    """Prints a stencil whole or, given the width of a `line`, in outline."""
    side = int(size)
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), math.degrees(angle), 0.9)
    small = cv2.resize(stencil, (side, side), interpolation=cv2.INTER_AREA)
    alpha = cv2.warpAffine(small, matrix, (side, side))
    if line:
        alpha = cv2.morphologyEx(alpha, cv2.MORPH_GRADIENT, np.ones((line // 2 + 2,) * 2))
    left, top = np.clip(at - side / 2, 0, len(sheet) - side).astype(int)
    part = sheet[top : top + side, left : left + side]
    part[:] = part + (np.array(ink, np.float32) - part) * alpha[..., None].clip(0, 1)
