"""What a die is made of, and what light falls on it. Lengths are in half edges."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from vision.arrays import Array, Random
from vision.lab.render import logo
from vision.lab.render.texture import any_colour, bgr, hsv, log_uniform, noise
from vision.read.pips import LAYOUT

MATERIALS = {
    "white": 0.21,
    "coloured": 0.18,
    "black": 0.08,
    "wooden": 0.05,
    "marbled": 0.13,
    "translucent": 0.11,
    "clear": 0.05,
    "low-contrast": 0.10,
    "inlaid": 0.07,
    "unpainted": 0.02,
}
GLARES = {"none": 0.38, "sheen": 0.16, "ring": 0.23, "spot": 0.07, "streak": 0.07, "bloom": 0.09}
_SKIN_PX = 48
_NO_PIPS = np.float32(-1)  # as a radius


@dataclass(frozen=True)
class Style:
    skin: Array  # the body's colour, as a texture
    pips: Array  # face, slot, (u, v); spare slots repeat a pip
    pip_radius: Array  # by face
    pip_colour: Array  # by face
    rounding: float = 0.22
    sphere: float = 1.8  # corners are cut off at this radius
    dimple: float = 0.4
    gloss: float = 0.3
    translucency: float = 0.0
    prints: dict[int, Array] = field(default_factory=dict)  # by face: colour and opacity
    hollow: float = 0.0  # pips are rings, with this share of their radius left bare
    inlay: tuple[float, Array] | None = None  # a disc of another colour on each face

    def has_pips(self, face: int) -> bool:
        return bool(self.pip_radius[face - 1] > 0)


@dataclass(frozen=True)
class Light:
    direction: Array
    ambient: float = 0.65
    strength: float = 0.4
    sharpness: float = 40.0
    ring: float = 0.0  # angular radius of a ring lamp; 0 is a point


def pick(rng: Random, shares: dict[str, float]) -> str:
    return str(rng.choice(list(shares), p=list(shares.values())))


def pip_positions(spacing: Array) -> Array:
    """`spacing` holds (u, v) for each face."""
    slots = np.array([(LAYOUT[face] * 6)[:6] for face in range(1, 7)], np.float32)
    return np.asarray(slots * spacing[:, None, :], np.float32)


def plain_style(body: Array, pip: Array) -> Style:
    return Style(
        skin=np.tile(body, (_SKIN_PX, _SKIN_PX, 1)),
        pips=pip_positions(np.full((6, 2), 0.5)),
        pip_radius=np.full(6, 0.19, np.float32),
        pip_colour=np.tile(pip, (6, 1)),
    )


def random_style(rng: Random, material: str | None = None, red_pips: bool = False) -> Style:
    material = material or pick(rng, MATERIALS)
    body = _body_colour(rng, material)
    sphere = rng.uniform(1.3, 1.55) if rng.random() < 0.5 else 1.8
    step = rng.uniform(0.34, 0.52 if sphere < 1.45 else 0.62)
    radius = np.full(6, min(rng.uniform(0.13, 0.26), step * 0.55), np.float32)
    spacing = np.full((6, 2), step)
    if rng.random() < 0.4:
        spacing[1] *= rng.uniform(0.7, 1)
        spacing[3] *= rng.uniform(0.85, 1)
    if rng.random() < 0.5:
        spacing[5] *= rng.uniform(0.75, 1.05), rng.uniform(0.85, 1.15)
    if rng.random() < 0.22 and material != "clear":
        _huddle(rng, spacing, radius)
    radius[5] = min(radius[5], spacing[5, 1] * 0.52)
    inlay = None
    if material == "inlaid":
        disc = body * rng.uniform(0.2, 0.75) if rng.random() < 0.7 else any_colour(rng)
        inlay = (min(0.95, step * 1.42 + radius[0] + rng.uniform(0.02, 0.15)), disc)
    colour = np.tile(_pip_colour(rng, inlay[1] if inlay else body, material), (6, 1))
    if red_pips or (material == "white" and rng.random() < 0.3):
        radius[0] = rng.uniform(0.22, 0.52)
        if rng.random() < 0.5:
            colour[:] = hsv(rng.uniform(0.57, 0.68), rng.uniform(0.7, 1), rng.uniform(0.3, 0.8))
        colour[[0, 3] if red_pips or rng.random() < 0.6 else 0] = hsv(0, 0.9, rng.uniform(0.6, 0.9))
    elif rng.random() < 0.25:
        radius[0] = rng.uniform(radius[0], 0.52)
    style = Style(
        skin=_skin(rng, body, material),
        pips=pip_positions(spacing),
        pip_radius=radius,
        pip_colour=colour,
        rounding=log_uniform(rng, 0.05, 0.42),
        sphere=sphere,
        dimple=rng.uniform(0, 0.9),
        gloss=rng.uniform(0, 1) ** 1.5,
        translucency=rng.uniform(0.1, 0.6) if material == "translucent" else 0.0,
        hollow=rng.uniform(0.3, 0.6) if rng.random() < 0.025 else 0.0,
        inlay=inlay,
    )
    if material == "unpainted":  # only the shade in their hollows shows the pips
        shaded = np.tile(body * rng.uniform(0.6, 0.9), (6, 1))
        return replace(style, pip_colour=shaded, dimple=rng.uniform(0.7, 1.3), hollow=0.0)
    return _as_in_a_casino(rng, style) if material == "clear" else style


def _huddle(rng: Random, spacing: Array, radius: Array) -> None:
    """Fat pips drawn close together, and often a 2 that runs along the face, not across it."""
    radius[:] = rng.uniform(0.16, 0.27)
    spacing[[2, 4]] = radius[0] * rng.uniform(1.5, 1.9)
    spacing[3] = radius[0] * rng.uniform(1.15, 1.7)
    radius[5] *= rng.uniform(0.75, 1)
    spacing[5] = radius[5] * rng.uniform(1.15, 1.8), min(radius[5] * rng.uniform(2.05, 2.5), 0.58)
    heading = (0, 1) if rng.random() < 0.55 else (math.sqrt(0.5), math.sqrt(0.5))
    spacing[1] = np.multiply(heading, radius[1] * rng.uniform(1.15, 1.9))


def _as_in_a_casino(rng: Random, style: Style) -> Style:
    """Sharp edges and flush white pips, with those underneath showing through."""
    return replace(
        style,
        pip_colour=np.tile(hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.8, 1)), (6, 1)),
        rounding=log_uniform(rng, 0.03, 0.12),
        sphere=1.8,
        dimple=0.0,
        translucency=rng.uniform(0.45, 0.66),
    )


def with_logo(style: Style, face: int, picture: Array | None = None) -> Style:
    """The same die with a print, a star unless given, in place of the pips of one face."""
    if picture is None:
        picture = logo.printed(logo.star(), style.pip_colour[face - 1])
    return replace(without_pips(style, face), prints={**style.prints, face: picture})


def without_pips(style: Style, face: int) -> Style:
    return replace(style, pip_radius=np.where(np.arange(1, 7) == face, _NO_PIPS, style.pip_radius))


def with_monogram(style: Style, rng: Random) -> Style:
    """A casino's name or serial number, small, between the pips of some faces."""
    ink = any_colour(rng) if rng.random() < 0.6 else style.pip_colour[1]
    prints = {}
    for face in (2, 4):
        stencil = (logo.word, logo.numeral)[rng.integers(2)](rng)
        room = np.hypot(*style.pips[face - 1, 0]) - style.pip_radius[face - 1]
        prints[face] = logo.printed(stencil, ink, room * rng.uniform(0.45, 0.85), math.pi * 0.75)
    return replace(style, prints=prints)


def random_light(rng: Random) -> Light:
    slant, heading = rng.uniform(0, 1.25), rng.uniform(0, math.tau)
    flat = math.sin(slant)
    ambient = rng.uniform(0.3, 0.95)
    return Light(
        np.array([flat * math.cos(heading), flat * math.sin(heading), math.cos(slant)], np.float32),
        ambient=ambient,
        strength=(1 - ambient) * rng.uniform(0.7, 1.7),
        sharpness=log_uniform(rng, 8, 200),
        ring=rng.uniform(0.15, 0.5) if rng.random() < 0.25 else 0.0,
    )


def _body_colour(rng: Random, material: str) -> Array:
    if material in ("white", "inlaid", "unpainted"):
        hue = rng.uniform(0.08, 0.17) if rng.random() < 0.6 else rng.random()
        return hsv(hue, rng.uniform(0, 0.6) ** 2, rng.uniform(0.7, 1))
    if material == "black" or (material == "low-contrast" and rng.random() < 0.5):
        return hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.04, 0.33))
    if material == "wooden":
        return hsv(rng.uniform(0.05, 0.12), rng.uniform(0.3, 0.8), rng.uniform(0.35, 0.9))
    hue = rng.normal(0, 0.02) if rng.random() < 0.25 else rng.random()
    return hsv(hue, rng.uniform(0.45, 1), rng.uniform(0.25, 1))


def _pip_colour(rng: Random, body: Array, material: str) -> Array:
    while True:
        kind = rng.uniform(0.8, 1) if material == "low-contrast" else rng.random()
        if kind < 0.42:
            colour = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.7, 1))
        elif kind < 0.8:
            colour = hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.02, 0.22))
        else:
            hue = rng.choice([0.0, 0.13, rng.random()]) + rng.normal(0, 0.015)
            colour = hsv(hue, rng.uniform(0.55, 1), rng.uniform(0.3, 0.95))
        contrast = np.abs(colour - body).max()
        if (0.17 < contrast < 0.5) if material == "low-contrast" else contrast > 0.33:
            return colour


def _skin(rng: Random, body: Array, material: str) -> Array:
    shape = (_SKIN_PX, _SKIN_PX)
    skin = np.tile(body, (*shape, 1))
    if material == "marbled":
        other = any_colour(rng) if rng.random() < 0.5 else body * rng.uniform(0.3, 1.7) + 0.05
        veins = noise(rng, shape, rng.uniform(5, 25), rng.uniform(5, 25))
        veins += noise(rng, shape, 2.5) * rng.uniform(0, 0.6)
        share = np.clip(0.4 + veins * rng.uniform(0.2, 0.7), 0, 1) * rng.uniform(0.4, 0.9)
        skin += (other - body) * share[..., None]
    grain = noise(rng, shape, 30, 1.5) if material == "wooden" else noise(rng, shape, 1.3)
    depth = 0.14 if material in ("wooden", "marbled") else 0.03
    skin *= 1 + grain[..., None] * rng.uniform(0, depth)
    if material == "translucent":
        skin *= 1 + noise(rng, shape, 12)[..., None] * rng.uniform(0, 0.25)
    return np.asarray(np.maximum(skin, bgr(0, 0, 0)), np.float32)
