"""Draws the assemblies, for the build guide."""

from itertools import pairwise

import numpy as np
from manifold3d import Manifold
from PIL import Image, ImageDraw, ImageFont

from parts import assemblies, printed, puck
from parts.shapes import Point, joined
from vision.arrays import Array

_PANEL = 1200, 1220  # pixels, halved at the end to smooth the edges
_SCALE, _ORIGIN = 2.55, (560, 1010)
_TURN, _TILT = np.radians(-32), np.radians(20)
_LAMP = np.array([-0.25, -0.55, 0.8])
_PRINTED = (240, 135, 45), (250, 175, 80)  # in turn, to show the joints
_COLOURS = {
    "board": (222, 200, 160),
    "tray": (70, 130, 90),
    "Pi": (40, 140, 70),
    "camera": (40, 140, 70),
    "sockets": (190, 190, 195),
    "display": (60, 65, 85),
    "phone": (60, 65, 85),
    "ribbon": (70, 120, 210),
    "cable": (60, 65, 85),
    "Roll": (28, 124, 69),
    "Bank": (31, 95, 176),
}
# Each name, the point that it marks, and where it is written from there, in pixels.
Labels = dict[str, tuple[Point, tuple[int, int]]]
_BOX: Labels = {
    "camera-mount": ((-15, 20, 320), (-90, -70)),
    "Camera": ((-5, -5, 305), (-110, 40)),
    "arm": ((12, 142, 290), (110, 0)),
    "Ribbon": ((0, 129, 240), (-130, 0)),
    "post": ((12, 142, 195), (110, -30)),
    "cradle": ((80, 125, 163), (90, -50)),
    "Pi and display": ((70, 105, 135), (70, 130)),
    "foot": ((40, 170, 6), (130, -50)),
}
_STAND: Labels = {
    "Phone": ((20, 10, 358), (-140, -50)),
    "phone-shelf": ((60, -58, 348), (-130, 80)),
}
_PUCK: Labels = {
    "Roll": ((-50, 0, 163), (-130, -70)),
    "Bank": ((50, 0, 163), (150, -90)),
    "puck-shell": ((-80, -60, 110), (-100, 20)),
    "puck-base": ((-80, -60, 3), (-100, 20)),
    "Cable": ((165, 0, 73), (50, -70)),
}


def draw() -> Image.Image:
    box, stand = assemblies.box().solids | {"ribbon": _ribbon()}, assemblies.phone_stand().solids
    width, height = _PANEL
    both = Image.new("RGB", (2 * width, height))
    for n, (solids, labels) in enumerate([(box, _BOX), (stand, _STAND)]):
        both.paste(_labelled(_rendered(solids), labels), (n * width, 0))
    return both.reduce(2).quantize(128, dither=Image.Dither.NONE)


def draw_puck() -> Image.Image:
    """Twice as large, with the base taken off."""
    solids = {name: solid.scale((2, 2, 2)) for name, solid in puck.assembled().items()}
    lifted = {name: solid.translate((0, 0, 60)) for name, solid in solids.items()}
    image = _labelled(_rendered(lifted | {"puck-base": solids["puck-base"]}), _PUCK)
    return image.crop((0, 460, _PANEL[0], 1140)).reduce(2).quantize(128, dither=Image.Dither.NONE)


def _ribbon() -> Manifold:
    def across(point: Point, upright: bool) -> Manifold:
        return Manifold.cube((0.6, 0.6, 12) if upright else (12, 0.6, 0.6), True).translate(point)

    legs = enumerate(pairwise(printed.ribbon_route()))
    return joined((across(a, n < 2) + across(b, n < 2)).hull() for n, (a, b) in legs)


def _projected(points: Array) -> Array:
    """Across and down in pixels, and distance from the eye."""
    x, y, z = np.moveaxis(points, -1, 0)
    right, away = x * np.cos(_TURN) - y * np.sin(_TURN), x * np.sin(_TURN) + y * np.cos(_TURN)
    up, depth = z * np.cos(_TILT) + away * np.sin(_TILT), away * np.cos(_TILT) - z * np.sin(_TILT)
    return np.stack([_ORIGIN[0] + _SCALE * right, _ORIGIN[1] - _SCALE * up, depth], -1)


def _rendered(solids: dict[str, Manifold]) -> Image.Image:
    pixels = np.full((*_PANEL[::-1], 3), 255, np.uint8)
    nearest = np.full(_PANEL[::-1], 1e4)
    for n, (name, solid) in enumerate(solids.items()):
        mesh = solid.to_mesh()
        for corners in np.asarray(mesh.vert_properties, float)[np.asarray(mesh.tri_verts), :3]:
            normal = np.cross(corners[1] - corners[0], corners[2] - corners[0])
            light = 0.72 + 0.28 * normal @ _LAMP / (np.linalg.norm(normal) + 1e-9)
            colour = light * np.array(_COLOURS.get(name, _PRINTED[n % 2]))
            _fill(pixels, nearest, _projected(corners), colour)
    steps = sum(np.abs(np.gradient(nearest)))
    pixels[steps > 4] //= 2
    return Image.fromarray(pixels)


def _fill(pixels: Array, nearest: Array, corners: Array, colour: Array) -> None:
    flat = np.column_stack([corners[:, :2], np.ones(3)])
    if np.linalg.det(flat) > -1e-6:  # it faces away
        return
    low, high = corners[:, :2].min(0), corners[:, :2].max(0) + 1
    (left, top), (right, bottom) = np.clip([low, high], 0, _PANEL).astype(int)
    down, across = np.mgrid[top:bottom, left:right]
    weights = np.stack([across, down, np.ones_like(down)], -1) @ np.linalg.inv(flat)
    depth, window = weights @ corners[:, 2], np.s_[top:bottom, left:right]
    shown = (weights > -1e-9).all(-1) & (depth < nearest[window])
    nearest[window][shown], pixels[window][shown] = depth[shown], colour


def _labelled(image: Image.Image, labels: Labels) -> Image.Image:
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(34)
    for text, (point, (across, down)) in labels.items():
        x, y, _ = _projected(np.array(point))
        pen.line([(x, y), (x + across, y + down)], "black", 2)
        at, anchor = (x + across + 8 * np.sign(across), y + down), "lm" if across > 0 else "rm"
        pen.text(at, text, "black", font, anchor)
    return image
