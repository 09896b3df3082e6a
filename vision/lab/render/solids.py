"""Things as big as a die that lie about: polyhedra, coins, washers, toys, pawns, buttons."""

import itertools
import math
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Random
from vision.lab.render import logo
from vision.lab.render.die import Sprite, shade
from vision.lab.render.hand import skin_tone
from vision.lab.render.style import Light, pick, random_style
from vision.lab.render.texture import any_colour, hsv, log_uniform, noise
from vision.read.inputs import turn

SOLIDS = {
    "polyhedron": 0.42,
    "coin": 0.2,
    "washer": 0.05,
    "toy": 0.13,
    "pawn": 0.13,
    "button": 0.07,
}
_GOLDEN = (1 + math.sqrt(5)) / 2
_SIGNS = np.array(list(itertools.product((1.0, -1.0), repeat=3)))
_STOCK = 1000  # prints are slow to draw, so each is used many times


def _cycled(vector: tuple[float, float, float]) -> Array:
    return np.unique(np.vstack([np.roll(_SIGNS * vector, n, axis=1) for n in range(3)]), axis=0)


# Each solid is the normals of its faces.
_TEN = np.array(
    [(math.cos(n * math.pi / 5), math.sin(n * math.pi / 5), 0.8 * (-1) ** n) for n in range(10)]
)
_POLYHEDRA = (
    _SIGNS[_SIGNS.prod(axis=1) > 0],
    _SIGNS,
    _SIGNS,
    _TEN,
    _TEN,
    _cycled((0, 1, _GOLDEN)),
    np.vstack([_SIGNS, _cycled((0, _GOLDEN, 1 / _GOLDEN))]),
)


def draw_solid(rng: Random, at: Array, size: float, light: Light, kind: str | None) -> Sprite:
    """Something that is not a die with pips, about `size` pixels across, centred on `at`."""
    side = int(size * 1.7) + 3
    x, y = (np.mgrid[:side, :side][::-1].astype(np.float32) - side / 2) / (size / 2)
    draw = {
        "polyhedron": _polyhedron,
        "coin": _coin,
        "washer": _washer,
        "toy": _toy,
        "pawn": _pawn,
        "button": _button,
    }
    albedo, normal, inside = draw[kind or pick(rng, SOLIDS)](rng, x, y)
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    colour = shade(albedo.reshape(-1, 3), normal.reshape(-1, 3).T, rng.random() ** 1.5, light)
    alpha = cv2.GaussianBlur(inside.astype(np.float32), (3, 3), 0.6)
    left, top = (int(value - side / 2) for value in at)
    return Sprite(left, top, colour.reshape(side, side, 3), alpha, np.zeros_like(inside))


@cache
def _stock(kind: str, number: int) -> Array:
    rng, ink = np.random.default_rng(number), np.ones(3, np.float32)
    if kind == "logo":
        return logo.random_logo(rng, ink)
    if kind == "numeral" and number % 2:
        digits = str(rng.integers(1, 21 if rng.random() < 0.3 else 10))
        stencil = logo.writing(digits + "." * (digits in "69"), 0, int(rng.integers(2, 8)))
        return logo.printed(stencil, ink, 0.95)
    return logo.printed((logo.numeral if kind == "numeral" else logo.ornament)(rng), ink, 0.95)


def _ink(rng: Random, kind: str, u: Array, v: Array) -> Array:
    return logo.sample(_stock(kind, int(rng.integers(_STOCK))), u, v)[..., 3]


def _polyhedron(rng: Random, x: Array, y: Array) -> tuple[Array, Array, Array]:
    normals = _POLYHEDRA[rng.integers(len(_POLYHEDRA))]
    normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    up = normals[0] * (-1 if len(normals) == 4 else 1) + rng.normal(0, 0.25, 3)
    across = np.cross(up, rng.normal(0, 1, 3))
    axes = np.array([across, np.cross(up, across), up])
    normals = normals @ (axes / np.linalg.norm(axes, axis=1, keepdims=True)).T
    reach = {4: 0.5, 8: 0.85}.get(len(normals), 0.98)
    heights = (reach - x[..., None] * normals[:, 0] - y[..., None] * normals[:, 1]) / normals[:, 2]
    roof = np.where(normals[:, 2] > 0, heights, np.inf)
    facet, z = roof.argmin(axis=2), roof.min(axis=2)
    inside = z > np.where(normals[:, 2] < 0, heights, -np.inf).max(axis=2)
    inside &= np.hypot(x, y) < rng.uniform(1.25, 1.6)

    style, ornate = random_style(rng), rng.random() < 0.35
    albedo = cv2.resize(style.skin, x.shape)
    points, framed = np.dstack([x, y, z]), ornate and rng.random() < 0.6
    glyph = rng.uniform(0.3, 0.6) * (0.65 if len(normals) > 12 else 1) * (1.8 if ornate else 1)
    for index in np.unique(facet[inside]):
        here = facet == index
        along = np.cross(normals[index], rng.normal(0, 1, 3))
        along /= np.linalg.norm(along) * glyph
        u, v = points[here] @ along, points[here] @ np.cross(normals[index], along)
        ink = _ink(rng, "ornament" if ornate else "numeral", u, v)
        inset = cv2.distanceTransform((here & inside).astype(np.uint8), cv2.DIST_L2, 3)[here]
        if framed:  # a line inside each edge, and a numeral amid the ornament
            ink = np.where(np.hypot(u, v) < 0.45, _ink(rng, "numeral", u * 2, v * 2), ink)
            ink = np.maximum(ink, np.clip(3.6 - inset, 0, 1))
        ink *= inset > 1.5
        albedo[here] += (style.pip_colour[1] - albedo[here]) * ink[:, None]
    rounded = cv2.GaussianBlur(normals[facet].astype(np.float32), (0, 0), rng.uniform(0.4, 2))
    return albedo, rounded, inside


def _coin(rng: Random, x: Array, y: Array) -> tuple[Array, Array, Array]:
    """Or a counter, a cap or a button: a disc with a rim, and a design stamped or printed on it."""
    y = y * rng.uniform(1, 1.15)
    radius, angle = np.hypot(x, y) / 1.15, np.arctan2(y, x)
    metal = hsv(
        rng.uniform(0.04, 0.15),
        rng.choice([0.05, 0.6]) * rng.uniform(0.5, 1.3),
        rng.uniform(0.2, 0.85),
    )
    albedo = np.tile(metal if rng.random() < 0.75 else any_colour(rng), (*x.shape, 1))
    if rng.random() < 0.25:
        albedo[radius < rng.uniform(0.3, 0.75)] *= hsv(
            0.12, rng.uniform(0, 0.6), rng.uniform(0.6, 1.4)
        )
    design = _ink(rng, "logo", x * 0.9, y * 0.9)
    legend = (np.sin(angle * rng.integers(10, 30)) > 0) & (abs(radius - 0.77) < 0.07)
    relief = design + legend * rng.random() + (radius > rng.uniform(0.85, 0.95))
    relief = cv2.GaussianBlur(relief.astype(np.float32), (0, 0), 0.6)
    tarnish = noise(rng, x.shape, rng.uniform(2, 15)) * rng.uniform(0, 0.15)
    albedo *= (1 + tarnish + relief * rng.uniform(-0.5, 0.6))[..., None]
    return albedo, _normals(relief * log_uniform(rng, 0.3, 3)), radius < 1


def _washer(rng: Random, x: Array, y: Array) -> tuple[Array, Array, Array]:
    """A flat disc with a hole, through which the floor shows."""
    radius = np.hypot(x, y * rng.choice([1, rng.uniform(1, 1.4)])) / rng.uniform(0.9, 1.3)
    inside = (radius < 1) & (radius > rng.uniform(0.2, 0.55))
    white = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.6, 1))
    albedo = np.tile(white if rng.random() < 0.7 else any_colour(rng), (*x.shape, 1))
    bevel = cv2.GaussianBlur(inside.astype(np.float32), (0, 0), 0.7) * rng.uniform(0, 2)
    return albedo, _normals(bevel), inside


def _pawn(rng: Random, x: Array, y: Array) -> tuple[Array, Array, Array]:
    """A chessman or a counter of a board game: a foot, a stem and a head, seen from any side."""
    wood = hsv(rng.uniform(0.05, 0.13), rng.uniform(0, 0.6), rng.choice([0.08, 0.25, 0.7, 0.9]))
    albedo = np.tile(wood if rng.random() < 0.7 else any_colour(rng), (*x.shape, 1))
    lean, height = rng.normal(0, 0.4, 2).clip(-0.8, 0.8), np.zeros(x.shape, np.float32)
    radii = rng.uniform((0.7, 0.5, 0.25, 0.3, 0.3), (1, 0.8, 0.5, 0.65, 0.55))
    for level, radius in zip(np.linspace(-0.6, 1, len(radii)), radii, strict=True):
        dome = radius**2 - (x - lean[0] * level) ** 2 - (y - lean[1] * level) ** 2
        height = np.where(dome > 0, np.sqrt(np.abs(dome)) + 0.2 * level + 0.2, height)
    return albedo, _normals(height * len(x) / 3.4), height > 0


def _button(rng: Random, x: Array, y: Array) -> tuple[Array, Array, Array]:
    """A disc with a rim, and two or four small holes close to its middle."""
    radius, apart = np.hypot(x, y) / rng.uniform(0.8, 1.2), rng.uniform(0.14, 0.24)
    u, v = np.tensordot(turn(rng.uniform(0, math.pi)), [x, y], 1)
    holes = np.hypot(abs(u) - apart, abs(v) - apart * rng.integers(2)) < apart * 0.5
    albedo = np.tile(any_colour(rng), (*x.shape, 1))
    rim = np.exp(-(((radius - rng.uniform(0.7, 0.88)) / 0.12) ** 2)) * rng.uniform(1, 4)
    return albedo, _normals(rim), (radius < 1) & ~holes


def _toy(rng: Random, x: Array, y: Array) -> tuple[Array, Array, Array]:
    """Rounded lumps of plastic, or of skin."""
    albedo = np.zeros((*x.shape, 3), np.float32)
    height = np.zeros(x.shape, np.float32)
    colour, one_colour = skin_tone(rng), rng.random() < 0.3
    for lump in range(rng.integers(1, 9)):
        if not one_colour and (lump == 0 or rng.random() < 0.6):
            colour = any_colour(rng)
        width, angle = rng.uniform(0.3, 1), rng.uniform(0, math.pi)
        dx, dy = (axis - rng.uniform(-0.6, 0.6) for axis in (x, y))
        along, across = (
            dx * math.cos(angle) + dy * math.sin(angle),
            dy * math.cos(angle) - dx * math.sin(angle),
        )
        dome = np.sqrt(np.maximum(width**2 - along**2 * rng.uniform(0.7, 2) - across**2, 0))
        dome += (dome > 0) * rng.uniform(0, 0.4)
        albedo[dome > height] = colour
        height = np.maximum(height, dome)
    if not one_colour and rng.random() < 0.5:
        albedo += (any_colour(rng) - albedo) * _ink(rng, "logo", x, y)[..., None]
    return albedo, _normals(height * len(x) / 3.4), height > 0


def _normals(height: Array) -> Array:
    down, across = np.gradient(height)
    return np.dstack([-across, -down, np.ones_like(height)]).astype(np.float32)
