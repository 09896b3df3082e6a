"""What dice lie on, and the things on a table that are not dice."""

import math
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.lab.render import prints
from vision.lab.render.style import pick
from vision.lab.render.texture import any_colour, blend, hsv, log_uniform, multiply, noise
from vision.read.inputs import turn

SURFACES = {
    "dirty-felt": 0.19,
    "paper": 0.15,
    "wood": 0.1,
    "carpet": 0.05,
    "patterned": 0.07,
    "grille": 0.05,
    "board": 0.06,
    "printed": 0.04,
    "handwriting": 0.04,
    "drawings": 0.07,
    "text": 0.03,
    "lid": 0.09,
    "checks": 0.04,
    "dots": 0.02,
}
_PAPERS = ("paper", "printed", "handwriting", "drawings", "text")
Spots = list[tuple[float, float]]


def draw_surface(
    rng: Random, shape: tuple[int, int], kind: str | None = None, stock: bool = False
) -> Array:
    """`stock` allows real photographs and icons, which need the `train` extra."""
    kind = kind or ("photograph" if stock and rng.random() < 0.07 else pick(rng, SURFACES))
    base = any_colour(rng)
    if kind == "dirty-felt" and rng.random() < 0.7:
        base = hsv(rng.random(), rng.uniform(0, 0.8), rng.uniform(0.01, 0.3))
    elif kind in _PAPERS and rng.random() < 0.7:
        base = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.45, 1))
    elif kind == "wood":
        base = hsv(rng.uniform(0.02, 0.12), rng.uniform(0.2, 0.85), rng.uniform(0.25, 0.9))
    canvas = np.tile(base, (*shape, 1))
    relief = noise(rng, shape, rng.uniform(20, 120)) * rng.uniform(0, 0.12)
    if kind == "wood":
        relief += _grain(rng, shape) * rng.uniform(0.04, 0.22)
    elif kind not in (*_PAPERS, "board", "lid", "dots"):
        relief += noise(rng, shape, log_uniform(rng, 1, 7)) * log_uniform(rng, 0.02, 0.35)
    multiply(canvas, np.maximum(1 + relief, 0))
    sheets: dict[str, Callable[[Frame, Random], None]] = {
        "handwriting": prints.handwriting,
        "drawings": partial(prints.drawings, icons=stock),
        "text": prints.text,
        "lid": partial(prints.lid, pictures=stock),
        "photograph": prints.photograph,
        "checks": prints.checks,
        "dots": prints.dots,
    }
    if kind in sheets:
        prints.laid_down(canvas, rng, sheets[kind])
    if kind == "grille":
        _grille(canvas, rng)
    if kind in ("board", "printed"):
        _squares(canvas, rng, lettered=kind == "printed")
    if kind == "patterned":
        _pattern(canvas, rng)
    if kind == "dirty-felt" and rng.random() < 0.5:  # fibres that catch the light in patches
        sheen = np.clip(noise(rng, shape, rng.uniform(20, 70)) - rng.uniform(0, 1), 0, 1)
        sparkle = np.clip(1 + noise(rng, shape, rng.uniform(1, 2.5)) * 0.5, 0, 2)
        blend(canvas, hsv(0.12, 0.25, 0.8), sheen * sparkle * rng.uniform(0.1, 0.45))
    if kind == "dirty-felt" or rng.random() < 0.2:
        _lint(canvas, rng)
    return canvas


def add_walls(canvas: Array, rng: Random) -> None:
    """The walls of a square or a round tray."""
    height, width = shape = canvas.shape[:2]
    mask = np.zeros(shape, np.uint8)
    centre = rng.uniform(-0.3, 1.3, 2) * (width, height)
    if rng.random() < 0.3:
        cv2.circle(mask, _point(centre), int(rng.uniform(0.4, 1.2) * width), 255, -1, cv2.LINE_AA)
    else:
        box = cv2.boxPoints((tuple(centre), (width * 1.5, height * 1.5), rng.uniform(0, 90)))
        cv2.fillConvexPoly(mask, box.astype(np.int32), 255, cv2.LINE_AA)
    inside = mask.astype(np.float32) / 255
    multiply(canvas, 1 - (1 - cv2.blur(inside, (21, 21))) * rng.uniform(0, 1))
    blend(canvas, draw_surface(rng, shape, "wood" if rng.random() < 0.5 else "paper"), 1 - inside)


def add_rim(canvas: Array, rng: Random, die_px: float) -> Spots:
    """The top edge of a box: a decorated band up to a die wide. Returns places along it."""
    shape = canvas.shape[:2]
    corner = rng.uniform(0.1, 0.9, 2) * shape[::-1]
    along, across = turn(rng.uniform(0, math.tau)) * max(shape) * 2
    path = np.array([corner + along, corner, corner + (across if rng.random() < 0.5 else -along)])
    mask = np.zeros(shape, np.uint8)
    cv2.polylines(mask, [path.astype(np.int32)], False, 255, int(die_px * rng.uniform(0.2, 1.2)))
    band: Array = np.tile(any_colour(rng) * rng.random() ** 2, (*shape, 1))
    _pattern(band, rng)
    rows, columns = np.nonzero(mask)
    spots = [(columns[n], rows[n]) for n in rng.integers(len(rows), size=8)]
    art = np.clip(band * rng.uniform(90, 255), 0, 255).astype(np.uint8)
    for spot in spots[: rng.integers(9)]:
        draw = (_print, _print, _scrap, _dots)[rng.integers(4)]
        draw(art, rng, np.array(spot, float), die_px * rng.uniform(0.2, 0.6))
    band = cv2.GaussianBlur(art, (0, 0), rng.uniform(0.5, 1.6)) / np.float32(255)
    blend(canvas, band, cv2.blur(mask.astype(np.float32) / 255, (3, 3)))
    return spots


def add_spine(canvas: Array, rng: Random, die_px: float, stock: bool = False) -> Spots:
    """The side of a box or a book, out of focus, with print along it. Returns places on it."""
    height, width = shape = canvas.shape[:2]
    length, wide = 2 * max(shape), int(die_px * rng.uniform(0.4, 1.2))
    strip = np.full((wide, length, 3), any_colour(rng) * rng.random() ** 2 * 255, np.uint8)
    if rng.random() < 0.5:
        art = np.zeros((length // 2, length // 2, 3), np.uint8)
        prints.lid(art, rng, stock)
        squeezed = cv2.resize(art, (length, wide * 3), interpolation=cv2.INTER_AREA)
        strip[:] = squeezed[wide : 2 * wide] * rng.uniform(0.2, 1)
    for x in np.cumsum(rng.uniform(0.3, 2.5, 14)) * wide:
        draw = (_print, _print, _print, _scrap, _dots)[rng.integers(5)]
        draw(strip, rng, np.array([x, wide * 0.7]), wide * rng.uniform(0.5, 1.1))
    for edge in (0, wide):
        cv2.line(strip, (0, edge), (length, edge), _ink(rng), int(rng.integers(1, 9)))
    turned, middle = turn(rng.uniform(0, math.tau)), rng.uniform(0.2, 0.8, 2) * (width, height)
    matrix = np.column_stack([turned, middle - turned @ (length / 2, wide / 2)])
    layers = cv2.warpAffine(cv2.cvtColor(strip, cv2.COLOR_BGR2BGRA), matrix, (width, height))
    soft = cv2.GaussianBlur(layers, (0, 0), rng.uniform(0.6, 2.2)) / np.float32(255)
    canvas += soft[..., :3] - canvas * soft[..., 3:]
    return [tuple(middle + turned[:, 0] * along) for along in rng.uniform(-70, 70, 8)]


def add_cup(canvas: Array, rng: Random, at: Array, die_px: float) -> None:
    """A cup, a saucer or a strainer, not much wider than the die that lies in it."""
    shape, floor = canvas.shape[:2], die_px * rng.uniform(0.72, 1.3)
    x, y = at + rng.normal(0, 0.4, 2).clip(-0.7, 0.7) * (floor - die_px * 0.6)
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    radius = (np.hypot(columns - x, rows - y) / floor).astype(np.float32)
    cup: Array = np.tile(any_colour(rng), (*shape, 1))
    if rng.random() < 0.4:
        if rng.random() < 0.5:
            _grille(cup, rng)
        else:
            _mesh(cup, rng, die_px)
        blend(cup, any_colour(rng), np.clip((radius - 1) * floor, 0, 1))
    steps = np.sort(rng.uniform(0.85, 1.8, rng.integers(3, 12)))
    shades = np.exp(rng.normal(0, log_uniform(rng, 0.1, 1.2), len(steps)))
    multiply(cup, np.interp(radius, steps, shades).astype(np.float32))
    multiply(cup, 1 + noise(rng, shape, 25) * rng.uniform(0, 0.15))
    blend(canvas, cup, np.clip((steps[-1] - radius) * floor, 0, 1).astype(np.float32))


def add_clutter(canvas: Array, rng: Random, die_px: float) -> Spots:
    """Flat things: rivets, keys, labels, print and scraps. Returns where they are."""
    height, width = canvas.shape[:2]
    picture = np.clip(canvas * 255, 0, 255).astype(np.uint8)
    spots = []
    for _ in range(rng.integers(1, 9)):
        at = rng.uniform(0, 1, 2) * (width, height)
        size = die_px * log_uniform(rng, 0.3, 1.8)
        draw = (_disc, _disc, _keys, _print, _label, _scrap, _scrap, _dots)[rng.integers(8)]
        draw(picture, rng, at, size)
        spots.append((at[0], at[1]))
    canvas[:] = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.4)) / np.float32(255)
    return spots


def _point(at: Array) -> tuple[int, int]:
    return int(at[0]), int(at[1])


def _ink(rng: Random) -> list[float]:
    colour = any_colour(rng) if rng.random() < 0.5 else hsv(0, 0, rng.random())
    return [float(channel) * 255 for channel in colour]


def _disc(picture: Array, rng: Random, at: Array, size: float) -> None:
    for _ in range(rng.choice([1, 1, 2, 3])):
        axes = int(size / 2), int(size / 2 * rng.uniform(0.75, 1))
        cv2.ellipse(picture, _point(at), axes, rng.uniform(0, 180), 0, 360, _ink(rng), -1, 16)
        size *= rng.uniform(0.55, 0.9)


def _keys(picture: Array, rng: Random, at: Array, size: float) -> None:
    angle, cap, ink = rng.uniform(0, 90), _ink(rng), _ink(rng)
    for cell in np.ndindex(rng.integers(2, 5), rng.integers(1, 4)):
        centre = at + turn(math.radians(angle)) @ cell * size * 1.15
        box = cv2.boxPoints((tuple(centre), (size, size * rng.uniform(0.8, 1)), angle))
        cv2.fillConvexPoly(picture, box.astype(np.int32), cap, cv2.LINE_AA)
        letter, corner = chr(rng.integers(65, 91)), _point(centre + (-size / 4, size / 6))
        cv2.putText(picture, letter, corner, 0, size / 60, ink, 1 + int(size / 40), cv2.LINE_AA)


def _print(picture: Array, rng: Random, at: Array, size: float) -> None:
    text = "".join(map(chr, rng.integers(35, 123, rng.integers(2, 9))))
    weight = int(rng.integers(1, 4))
    cv2.putText(picture, text, _point(at - (size, 0)), 0, size / 40, _ink(rng), weight, cv2.LINE_AA)


def _label(picture: Array, rng: Random, at: Array, size: float) -> None:
    box = cv2.boxPoints((tuple(at), (size * rng.uniform(1.5, 3), size), rng.normal(0, 10)))
    cv2.fillConvexPoly(picture, box.astype(np.int32), _ink(rng), cv2.LINE_AA)
    for line in (-0.05, 0.35):
        _print(picture, rng, at + (0, size * line), size * 0.55)


def _squares(canvas: Array, rng: Random, lettered: bool) -> None:
    """A game's board, tiles or squared paper; lettered, a printed table."""
    picture = np.clip(canvas * 255, 0, 255).astype(np.uint8)
    side = int(max(picture.shape) * 1.5)
    sheet = cv2.resize(picture, (side, side))
    pitch = int(log_uniform(rng, 10, 60) if rng.random() < 0.3 else rng.uniform(26, 56))
    gap, rule = int(pitch * rng.choice([0, 0, 0.06, 0.15])), int(rng.integers(0, 5))
    fills, line, ink = [_ink(rng) for _ in range(rng.integers(1, 4))], _ink(rng), _ink(rng)
    chequered, filled, marked = rng.random() < 0.4, rng.choice([0.35, 1]), rng.random() ** 3
    for row, column in np.ndindex(side // pitch + 1, side // pitch + 1):
        corner = np.array([column, row]) * pitch
        start, end = _point(corner + gap), _point(corner + pitch - gap)
        if not ((row + column) % 2 if chequered else rng.random() > filled):
            cv2.rectangle(sheet, start, end, fills[rng.integers(len(fills))], -1)
            if rule:
                cv2.rectangle(sheet, start, end, line, rule)
        if pitch > 20 and rng.random() < (0.8 if lettered else marked * 0.5):
            text = "".join(map(chr, rng.integers(48, 123, rng.integers(1, 4))))
            base, scale = (
                _point(corner + pitch * np.array([0.2, 0.7])),
                pitch / 50 / len(text) ** 0.5,
            )
            cv2.putText(sheet, text, base, 0, scale, ink, int(rng.integers(1, 3)), cv2.LINE_AA)
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), rng.normal(0, rng.choice([3, 60])), 1)
    matrix[:, 2] -= (side - width) / 2, (side - height) / 2
    turned = cv2.warpAffine(sheet, matrix, (width, height)) / np.float32(255)
    canvas += (turned - canvas) * rng.uniform(0.4, 1)


def _scrap(picture: Array, rng: Random, at: Array, size: float) -> None:
    corners = (at + rng.normal(0, size / 2, (rng.integers(3, 7), 2))).astype(np.int32)
    if rng.random() < 0.5:
        cv2.fillPoly(picture, [corners], _ink(rng), cv2.LINE_AA)
    else:
        cv2.polylines(picture, [corners], False, _ink(rng), int(rng.integers(1, 7)), cv2.LINE_AA)


def _dots(picture: Array, rng: Random, at: Array, size: float) -> None:
    ink = _ink(rng)
    for spot in at + rng.normal(0, size / 2, (rng.integers(1, 9), 2)):
        cv2.circle(picture, _point(spot), int(size * rng.uniform(0.05, 0.12)) + 1, ink, -1, 16)


def _grain(rng: Random, shape: tuple[int, int]) -> Array:
    height, width = shape
    lines = noise(rng, shape, rng.uniform(15, 150), log_uniform(rng, 1, 7))
    spin = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 180), 1)
    return cv2.warpAffine(lines, spin, (width, height), borderMode=cv2.BORDER_REFLECT)


def _pattern(canvas: Array, rng: Random) -> None:
    shape, scale = canvas.shape[:2], log_uniform(rng, 4, 22)
    for _ in range(rng.integers(1, 5)):
        field = noise(rng, shape, scale, scale * rng.uniform(0.5, 2))
        field += noise(rng, shape, 2.5) * rng.uniform(0, 0.3)
        motif = field - rng.uniform(0, 1.6) if rng.random() < 0.7 else 0.3 - np.abs(field)
        opacity = np.clip(motif * rng.uniform(1, 8), 0, 1) * rng.uniform(0.3, 1)
        blend(canvas, any_colour(rng), opacity)


def _grille(canvas: Array, rng: Random) -> None:
    rows, columns = np.mgrid[: canvas.shape[0], : canvas.shape[1]].astype(np.float32)
    angle, pitch = rng.uniform(0, math.pi), math.tau / log_uniform(rng, 4, 60)
    along = (columns * math.cos(angle) + rows * math.sin(angle)) * pitch
    across = (rows * math.cos(angle) - columns * math.sin(angle)) * pitch * rng.uniform(0.6, 1.4)
    if rng.random() < 0.25:
        x, y = columns - rng.uniform(0, columns.max()), rows - rng.uniform(0, rows.max())
        along, across = np.hypot(x, y) * pitch, np.arctan2(y, x) * int(rng.integers(4, 24))
    weave = (np.minimum, np.add, np.multiply)[rng.integers(3)](np.sin(along), np.sin(across))
    holes = np.clip((weave - rng.uniform(-0.6, 0.6)) * rng.uniform(1, 6), 0, 1)
    blend(canvas, any_colour(rng) * rng.random(), holes * rng.uniform(0.3, 1))


def _mesh(canvas: Array, rng: Random, die_px: float) -> None:
    """Bright wires with the dark behind them."""
    pixels = np.indices(canvas.shape[:2]).transpose(1, 2, 0) @ turn(rng.uniform(0, math.pi))
    waves = np.sin(pixels * math.tau / die_px / rng.uniform(0.15, 0.7, 2)).max(axis=2)
    wires = np.clip((waves - rng.uniform(0.3, 0.9)) * 5 + 0.5, 0, 1).astype(np.float32)
    canvas *= rng.uniform(0, 0.3)
    blend(canvas, hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.7, 1.2)), wires)


def _lint(canvas: Array, rng: Random) -> None:
    height, width = canvas.shape[:2]
    specks = np.zeros((height, width), np.uint8)
    for _ in range(int(log_uniform(rng, 5, 300) * specks.size / 50_000)):
        start = rng.uniform(0, 1, 2) * (width, height)
        end, shade = start + rng.normal(0, rng.choice([0.7, 2.2]), 2), int(rng.integers(30, 255))
        cv2.line(specks, _point(start), _point(end), shade, int(rng.choice([1, 1, 1, 2, 3])), 16)
    colour = hsv(0.1, rng.uniform(0, 0.3), rng.uniform(0.5, 1) if canvas.mean() < 0.5 else 0.2)
    blend(canvas, colour, specks * np.float32(rng.uniform(0.3, 1) / 255))
