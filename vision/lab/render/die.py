"""Ray-marches one rounded cube. The camera looks down the z axis, x right and y down."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Random
from vision.lab.render import logo
from vision.lab.render.style import Light, Style
from vision.read.inputs import turn

_MARCH_STEPS = 7
_U_AXIS, _V_AXIS = np.array([1, 0, 0]), np.array([2, 2, 1])


@dataclass(frozen=True)
class Pose:
    x: float  # the centre of the top face, in pixels
    y: float
    size: float
    face: int
    spin: float = 0.0
    tilt: tuple[float, float] = (0.0, 0.0)  # which way the top face leans, and by how many radians

    def rotation(self) -> Array:
        lean = cv2.Rodrigues(np.array([-self.tilt[1], self.tilt[0], 0.0]))[0]
        return np.asarray(lean @ cv2.Rodrigues(np.array([0.0, 0.0, self.spin]))[0], np.float32)

    def faces_within(self, angle: float) -> list[Array]:
        """The centres of the faces that are within this angle of the line of sight, in pixels."""
        axes = self.rotation().T
        middle = (self.x, self.y) - axes[2, :2] * self.size / 2
        facing = [normal for normal in (*axes, *-axes) if normal[2] > math.cos(angle)]
        return [middle + normal[:2] * self.size / 2 for normal in facing]

    def pips(self, style: Style) -> Array:
        """The top face's pips, in pixels."""
        count = self.face if style.has_pips(self.face) else 0
        flat = style.pips[self.face - 1, :count] @ self.rotation()[:2, :2].T
        return np.asarray(flat * self.size / 2 + (self.x, self.y))


@dataclass(frozen=True)
class Sprite:
    left: int
    top: int
    colour: Array
    alpha: Array
    top_face: Array  # the part of the top face that can hold pips

    def overlap(self, shape: tuple[int, ...]) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
        """The part of an image that this covers, and the part of this inside the image."""
        side = len(self.alpha)
        top, bottom = (min(max(edge, 0), shape[0]) for edge in (self.top, self.top + side))
        left, right = (min(max(edge, 0), shape[1]) for edge in (self.left, self.left + side))
        down, across = max(top - self.top, 0), max(left - self.left, 0)
        return (
            np.s_[top:bottom, left:right],
            np.s_[down : down + bottom - top, across : across + right - left],
        )


def draw_die(pose: Pose, style: Style, light: Light, rng: Random, glare: str = "none") -> Sprite:
    rotation, half = pose.rotation(), pose.size / 2
    centre = np.array([pose.x, pose.y]) - rotation[:2, 2] * half
    side = int(pose.size * 1.76) + 3
    left, top = (int(value - side / 2) + 1 for value in centre)
    grid = np.mgrid[:side, :side][::-1].reshape(2, -1)
    rays = ((grid + (np.array([left, top]) - centre)[:, None]) / half).astype(np.float32)
    hit, point, normal, coverage = _march(rays, rotation, style, 1 / half)

    axis, each = np.abs(point).argmax(axis=0), np.arange(len(hit))
    positive = point[axis, each] > 0
    on_top = (axis == 2) & positive
    u, v = point[_U_AXIS[axis], each], point[_V_AXIS[axis], each]
    faces = _faces_by_axis(pose.face, rng)[axis]
    faces = np.where(positive, faces, 7 - faces) - 1

    albedo = _body(point, u, v, style, rng, half)
    if style.translucency:
        _show_far_pips(albedo, u, v, 5 - faces, style, pose, rng)
    du, dv = _from_nearest_pip(u, v, style.pips[faces])
    radius = style.pip_radius[faces]
    pip = np.clip((radius - np.hypot(du, dv)) * half + 0.5, 0, 1)
    if style.hollow:
        pip *= np.clip((np.hypot(du, dv) - radius * style.hollow) * half + 0.5, 0, 1)
    for face, picture in style.prints.items():
        here = faces == face - 1
        ink = logo.sample(picture, u[here], v[here])
        albedo[here] += (ink[:, :3] - albedo[here]) * ink[:, 3:]
    albedo += (style.pip_colour[faces] - albedo) * pip[:, None]
    slope = pip * style.dimple / np.maximum(radius, 0.1)
    normal[_U_AXIS[axis], each] -= du * slope
    normal[_V_AXIS[axis], each] -= dv * slope
    normal = rotation @ (normal / _length(normal))

    colour = shade(albedo, normal, style.gloss, light)
    if glare != "none":
        flat = on_top * (np.abs(point[2]) > 0.97) * (1 - pip * rng.uniform(0.3, 1))
        tint = rng.uniform(0.85, 1.1, 3).astype(np.float32)
        colour += (tint - colour) * (_glare(glare, u, v, rng) * flat)[:, None]
    layers: Array = np.zeros((side * side, 5), np.float32)
    layers[hit] = np.column_stack([colour, coverage, on_top & (abs(u) < 0.8) & (abs(v) < 0.8)])
    layers = layers.reshape(side, side, 5)
    return Sprite(left, top, layers[..., :3], layers[..., 3], layers[..., 4] > 0)


def smeared(sprite: Sprite, rng: Random) -> Sprite:
    """The die in flight: dragged and spun while the shutter is open."""
    side = len(sprite.alpha)
    layers = np.dstack([sprite.colour * sprite.alpha[..., None], sprite.alpha])
    drag, spin = (
        turn(rng.uniform(0, math.tau))[0] * side * rng.uniform(0.15, 0.35),
        rng.normal(0, 25),
    )
    total = np.zeros_like(layers)
    for moment in np.linspace(-0.5, 0.5, 7):
        matrix = cv2.getRotationMatrix2D((side / 2, side / 2), spin * moment, 1)
        matrix[:, 2] += drag * moment
        total += cv2.warpAffine(layers, matrix, (side, side)) / 7
    return replace(sprite, colour=total[..., :3] / (total[..., 3:] + 1e-6), alpha=total[..., 3])


def _length(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("ij,ij->j", vectors, vectors)) + np.float32(1e-6))


def _march(
    rays: Array, rotation: Array, style: Style, pixel: float
) -> tuple[Array, Array, Array, Array]:
    """Which rays hit; and for those the point and normal in the die's axes, and the coverage."""
    origin = rotation[:2].T @ rays
    heading = -rotation[2][:, None]
    heading = np.where(np.abs(heading) < 1e-5, np.float32(1e-5), heading)
    middle, reach = -origin / heading, (1 + pixel) / np.abs(heading)
    enter, leave = (middle - reach).max(axis=0), (middle + reach).min(axis=0)
    hit = np.nonzero(enter < leave)[0]
    point = origin[:, hit] + heading * enter[hit]
    closest = np.full(len(hit), 9, np.float32)
    for _ in range(_MARCH_STEPS):
        beyond = np.maximum(np.abs(point) - (1 - style.rounding), 0)
        to_box, to_sphere = _length(beyond) - style.rounding, _length(point) - style.sphere
        distance = np.maximum(to_box, to_sphere)
        point += heading * (distance * (distance < closest))
        np.minimum(closest, distance, out=closest)
    normal = np.copysign(beyond, point) / _length(beyond)
    normal += (point / _length(point) - normal) * np.clip((to_sphere - to_box) * 16 + 0.5, 0, 1)
    return hit, point, normal, np.clip(1 - closest / pixel, 0, 1)


def _faces_by_axis(top: int, rng: Random) -> Array:
    pairs = rng.permutation([low for low in (1, 2, 3) if low not in (top, 7 - top)])
    return np.array([*(low if rng.random() < 0.5 else 7 - low for low in pairs), top])


def _from_nearest_pip(u: Array, v: Array, pips: Array) -> tuple[Array, Array]:
    du, dv = u[:, None] - pips[..., 0], v[:, None] - pips[..., 1]
    nearest = np.arange(len(u)), (du * du + dv * dv).argmin(axis=1)
    return du[nearest], dv[nearest]


def _body(point: Array, u: Array, v: Array, style: Style, rng: Random, half: float) -> Array:
    texels = len(style.skin)
    across = turn(rng.uniform(0, math.tau)) @ (point[:2] + point[2] * 0.4) * texels / 3
    column, row = np.abs((across + rng.uniform(0, texels, (2, 1))) % (2 * texels - 2) - texels + 1)
    albedo = style.skin[row.astype(np.intp), column.astype(np.intp)]
    if style.inlay:
        radius, colour = style.inlay
        albedo += (colour - albedo) * np.clip((radius - np.hypot(u, v)) * half / 2, 0, 1)[:, None]
    return np.asarray(albedo)


def _show_far_pips(
    albedo: Array, u: Array, v: Array, far: Array, style: Style, pose: Pose, rng: Random
) -> None:
    shift_u, shift_v = turn(-pose.spin) @ pose.tilt + rng.normal(0, 0.08, 2)
    depth = rng.uniform(1, 1.3)
    du, dv = _from_nearest_pip(u * depth + shift_u, v * depth + shift_v, style.pips[far])
    ghost = np.clip((style.pip_radius[far] - np.hypot(du, dv)) * 9 + 0.5, 0, 1)
    seen_through = (style.pip_colour[far] + albedo) * rng.uniform(0.2, 0.6)
    if rng.random() < 0.5:  # clear glass: the far pips are bright, but take its colour
        seen_through = style.pip_colour[far] * (albedo / (albedo.max() + 0.05) * 0.8 + 0.15)
    albedo += (seen_through - albedo) * (ghost * style.translucency * 1.5)[:, None]
    rim = np.clip(np.maximum(abs(u), abs(v)) * 5 - 3.5, 0, 1)
    albedo *= (1 + rim * rng.uniform(-0.5, 0.7))[:, None]


def shade(albedo: Array, normal: Array, gloss: float, light: Light) -> Array:
    diffuse = np.maximum(light.direction @ normal, 0) * light.strength
    diffuse += light.ambient * (0.55 + 0.45 * normal[2])
    halfway = light.direction + np.array([0, 0, 1], np.float32)
    angle = np.arccos(np.clip(halfway @ normal / np.linalg.norm(halfway), -1, 1))
    lobe = np.exp(-((angle - light.ring) ** 2) * light.sharpness * (4 if light.ring else 1))
    # A flat face that mirrors the lamp is washed out, not wiped out.
    lobe = np.minimum(lobe, np.where(lobe.mean() > 0.25, 0.35, 1.0)) * gloss
    lit = albedo * diffuse[:, None]
    return np.asarray(lit + (1.15 - lit) * lobe[:, None], np.float32)


def _glare(kind: str, u: Array, v: Array, rng: Random) -> Array:
    """A lamp's reflection in the top face, as opacity."""
    along, across = turn(rng.uniform(0, math.tau)) @ np.stack([u, v])
    shift = rng.uniform(-0.6, 0.6, 2) * rng.choice([0.15, 1, 1])  # a hollow face centres it
    along, across = along - shift[0], across - shift[1]
    if kind == "bloom":
        spread = np.hypot(along, across * rng.uniform(1, 1.6)) / rng.uniform(0.4, 0.9)
        return np.asarray(np.exp(-(spread ** rng.uniform(2, 6))) * rng.uniform(0.4, 0.92))
    if kind == "sheen":
        ramp = np.clip(along * rng.uniform(0, 1.5) + rng.uniform(0.3, 1), 0, 1)
        return np.asarray(ramp * rng.uniform(0.1, 0.72))
    if kind == "ring":
        off = np.hypot(along, across * rng.uniform(0.7, 1.4)) - rng.uniform(0.12, 0.7)
        gaps = np.sin(np.arctan2(across, along) * rng.choice([1, 2, 2, 3])) * rng.uniform(0, 1.5)
        arcs = np.exp(-((off / rng.uniform(0.03, 0.09)) ** 2)) * (rng.uniform(0.3, 1.3) + gaps)
        return np.asarray(np.clip(arcs, 0, 1))
    width = rng.uniform(0.04, 0.12) if kind == "streak" else rng.uniform(0.06, 0.3)
    length = rng.uniform(0.25, 1.2) if kind == "streak" else width * rng.uniform(1, 2)
    return np.asarray(
        np.exp(-((along / length) ** 2) - (across / width) ** 2) * rng.uniform(0.4, 1)
    )
