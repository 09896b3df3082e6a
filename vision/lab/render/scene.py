"""Random labelled scenes: dice, on something, in some light, through some camera."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.lab.render import backdrop, logo, optics
from vision.lab.render.die import Pose, Sprite, draw_die, smeared
from vision.lab.render.hand import draw_hand, skin_tone
from vision.lab.render.solids import draw_solid
from vision.lab.render.style import (
    GLARES,
    Light,
    Style,
    pick,
    random_light,
    random_style,
    with_logo,
    with_monogram,
    without_pips,
)
from vision.lab.render.texture import blend, log_uniform
from vision.read.inputs import turn

STEEPEST = 1.05  # radians between a top face and the line of sight
_FACES = (1, 1, 2, 3, 4, 5, 6)  # a 1 is the hardest to tell from a washer or a logo


@dataclass(frozen=True)
class Recipe:
    """What to draw. `None` leaves it to chance; the other numbers are chances."""

    shape: tuple[int, int] = (224, 224)
    die_px: float | None = None
    count: int | None = None
    material: str | None = None
    surface: str | None = None
    glare: str | None = None
    red_pips: bool = False
    solid: str | None = None
    max_tilt: float = 0.68  # radians
    oblique: float = 0.3  # a camera held upright, low over the table
    margin: float = 0.1  # die edges between a die's centre and the frame
    touching: float = 0.45
    in_line: float = 0.3  # of those that touch: one behind the other
    mixed: float = 0.4
    clutter: float = 0.35
    solids: float = 0.33
    walls: float = 0.3
    rim: float = 0.32
    cup: float = 0.16  # round some of the dice
    hand: float = 0.1
    held: float = 0.04  # some of the dice lie in a hand
    stacked: float = 0.09
    cocked: float = 0.05
    logo: float = 0.12
    monogram: float = 0.04
    blank: float = 0.008
    flying: float = 0.02
    harshness: float = 1.0
    stock: bool = False  # real photographs and icons too, which need the `train` extra


# Six whole dice, flat on the tray, under an overhead camera.
ORDINARY = Recipe(
    (360, 480),
    44,
    6,
    max_tilt=0.3,
    oblique=0,
    margin=1,
    mixed=0,
    solids=0,
    cup=0,
    hand=0,
    held=0,
    stacked=0,
    cocked=0,
    logo=0,
    blank=0,
    flying=0,
)


@dataclass(frozen=True)
class Truth:
    pose: Pose
    pips: Array
    visible: float  # the share of the top face that can be read
    stacked: bool
    cocked: bool
    logo: bool


@dataclass(frozen=True)
class Scene:
    image: Frame
    dice: list[Truth]
    decoys: backdrop.Spots
    solids: list[tuple[float, float, float]]  # x, y and size
    oblique: bool


def draw_scene(rng: Random, recipe: Recipe) -> Scene:
    die_px = recipe.die_px or rng.uniform(30, 50)
    canvas = backdrop.draw_surface(rng, recipe.shape, recipe.surface, recipe.stock)
    if rng.random() < recipe.walls:
        backdrop.add_walls(canvas, rng)
    decoys = backdrop.add_clutter(canvas, rng, die_px) if rng.random() < recipe.clutter else []
    if rng.random() < recipe.rim / 2:
        decoys += backdrop.add_rim(canvas, rng, die_px)
    elif rng.random() < recipe.rim / 2:
        decoys += backdrop.add_spine(canvas, rng, die_px, recipe.stock)
    mixed = rng.random() < recipe.mixed
    oblique = rng.random() < recipe.oblique
    poses = _scatter(rng, recipe, die_px, mixed, oblique)
    if poses and rng.random() < recipe.cup:
        for pose in poses[:: rng.integers(3, 9)]:
            backdrop.add_cup(canvas, rng, np.array([pose.x, pose.y]), pose.size)
    if poses and rng.random() < recipe.held:
        angle = rng.uniform(0, math.tau)
        tip = (poses[0].x, poses[0].y) - turn(angle)[:, 1] * die_px * rng.uniform(1, 5)
        draw_hand(canvas, tip, angle, die_px * rng.uniform(0.9, 1.4), skin_tone(rng), rng)
    cocked = (
        _cock_one(rng, poses) if poses and not oblique and rng.random() < recipe.cocked else None
    )
    stacked = _stack_one(rng, poses) if poses and rng.random() < recipe.stacked else None

    light, style = random_light(rng), random_style(rng, recipe.material, recipe.red_pips)
    if poses:  # lamps hang over the table, not the camera, so top faces tend to be the brightest
        light = replace(light, direction=replace(poses[0], spin=0).rotation() @ light.direction)
    styles, sprites, legible = [], [], []
    for pose in poses:
        style = random_style(rng, recipe.material) if mixed and rng.random() < 0.7 else style
        blank, flying = rng.random(2) < (recipe.blank, recipe.flying)
        styles.append(
            without_pips(style, pose.face) if blank else _marked(rng, recipe, style, pose)
        )
        sprite = draw_die(pose, styles[-1], light, rng, recipe.glare or pick(rng, GLARES))
        sprites.append(smeared(sprite, rng) if flying else sprite)
        legible.append(not blank and not flying)
    solids = _place_solids(rng, recipe, die_px, poses) if rng.random() < recipe.solids else []
    things = [draw_solid(rng, np.array([x, y]), size, light, recipe.solid) for x, y, size in solids]
    depth, blur = rng.uniform(0.1, 0.85), rng.uniform(0.03, 0.3)
    cast_shadows(canvas, things + sprites, light, die_px, depth, blur)
    for thing in things:
        paste(canvas, thing)
    owner = np.full(recipe.shape, -1)
    for index, sprite in enumerate(sprites):
        if index == stacked:
            cast_shadows(canvas, [sprite], light, die_px, rng.uniform(0.2, 0.6), 0.15)
        there, here = paste(canvas, sprite)
        owner[there][sprite.alpha[here] > 0.5] = -1
        owner[there][sprite.top_face[here]] = index
    if rng.random() < recipe.hand:
        tip = rng.uniform(0.1, 0.9, 2) * recipe.shape[::-1]
        size = die_px * rng.uniform(0.8, 1.3)
        hand = draw_hand(canvas, tip, rng.uniform(0, math.tau), size, skin_tone(rng), rng)
        owner[hand > 0.5] = -1

    optics.light_room(canvas, rng, recipe.harshness)
    image = optics.photograph(canvas, rng, recipe.harshness)
    seen = np.bincount(owner.ravel() + 1, minlength=len(poses) + 1)[1:]
    dice = []
    for index, (pose, style, sprite) in enumerate(zip(poses, styles, sprites, strict=True)):
        visible = seen[index] / sprite.top_face.sum()
        if not legible[index]:
            visible *= 0.65
        elif _lost_in_the_light(image, sprite):
            visible = 0
        has_logo = legible[index] and not style.has_pips(pose.face)
        dice.append(
            Truth(pose, pose.pips(style), visible, index == stacked, index == cocked, has_logo)
        )
    return Scene(image, dice, decoys, solids, oblique)


def _marked(rng: Random, recipe: Recipe, style: Style, pose: Pose) -> Style:
    """The style, by chance with a logo on top or on a side, or with a monogram."""
    on_top, on_a_side, monogram = rng.random(3) < (recipe.logo, recipe.logo / 2, recipe.monogram)
    if monogram:
        style = with_monogram(style, rng)
    sides = [face for face in range(1, 7) if face not in (pose.face, 7 - pose.face)]
    faces = [pose.face] if on_top else []
    if on_a_side or (on_top and rng.random() < 0.25):
        faces += sides if on_top else [int(rng.choice(sides))]
    if faces:
        picture = logo.random_logo(rng, style.pip_colour[rng.integers(2)], recipe.stock)
        for face in faces:
            style = with_logo(style, face, picture)
    return style


def _place_solids(
    rng: Random, recipe: Recipe, die_px: float, poses: list[Pose]
) -> list[tuple[float, float, float]]:
    taken = [(pose.x, pose.y, pose.size) for pose in poses]
    for _ in range(rng.integers(3, 14)):
        x, y = rng.uniform(0, 1, 2) * recipe.shape[::-1]
        size = die_px * log_uniform(rng, 0.7, 1.45)
        if all(math.dist((x, y), other[:2]) > (size + other[2]) * 0.54 for other in taken):
            taken.append((x, y, size))
    return taken[len(poses) :]


def paste(canvas: Array, sprite: Sprite) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    there, here = sprite.overlap(canvas.shape)
    blend(canvas[there], sprite.colour[here], sprite.alpha[here])
    return there, here


def cast_shadows(
    canvas: Array, sprites: list[Sprite], light: Light, die_px: float, depth: float, blur: float
) -> None:
    throw = -light.direction[:2] / max(light.direction[2], 0.55) * die_px * 0.6
    shade = np.zeros(canvas.shape[:2], np.float32)
    for sprite in sprites:
        for dx, dy in np.outer((0, 0.33, 0.67, 1), throw).astype(int):
            moved = replace(sprite, left=sprite.left + dx, top=sprite.top + dy)
            there, here = moved.overlap(shade.shape)
            np.maximum(shade[there], sprite.alpha[here], out=shade[there])
    soft = cv2.blur(cv2.blur(shade, (int(die_px * blur) | 1,) * 2), (int(die_px * blur) | 1,) * 2)
    canvas *= cv2.cvtColor(1 - soft * np.float32(depth), cv2.COLOR_GRAY2BGR)


def _lost_in_the_light(image: Frame, sprite: Sprite) -> bool:
    """Calling a face that nobody could see a die would teach the reader to find dice in lint."""
    there, here = sprite.overlap(image.shape)
    face = image[there][sprite.top_face[here]]
    return len(face) == 0 or bool(np.ptp(face, axis=0).max() < 28)


def _scatter(rng: Random, recipe: Recipe, die_px: float, mixed: bool, oblique: bool) -> list[Pose]:
    """Dice flat on one plane, furthest first, each leaning as perspective makes it."""
    count = recipe.count if recipe.count is not None else rng.choice([0, 1, 2, 3, 5, 7, 8, 10])
    extent = np.array(recipe.shape[::-1])
    view = _heading(rng) * recipe.max_tilt * rng.random() ** 0.7
    steepest = STEEPEST if oblique else recipe.max_tilt
    if oblique:
        view = turn(rng.normal(0, 0.15)) @ (0, -rng.uniform(0.5, STEEPEST))
    spread = rng.uniform(0, 0.5) / extent.max()
    foreshortened = Pose(0, 0, 0, 1, tilt=(view[0], view[1])).rotation()[:2, :2]
    on_floor: list[Pose] = []
    poses: list[Pose] = []
    for _ in range(count * 30):
        if len(poses) == count:
            break
        size = die_px * (log_uniform(rng, 0.75, 1.3) if mixed else rng.uniform(0.96, 1.04))
        x, y = np.linalg.solve(foreshortened, rng.uniform(0, 1, 2) * extent)
        pose = Pose(x, y, size, int(rng.choice(_FACES)), rng.uniform(0, math.tau))
        if poses and rng.random() < recipe.touching:
            along = view if rng.random() < recipe.in_line else None
            pose = _against(rng, pose, on_floor[rng.integers(len(poses))], along)
        at, edge = foreshortened @ (pose.x, pose.y), recipe.margin * size
        inside = (at > edge).all() and (at < extent - edge).all()
        if inside and not any(_collide(pose, other) for other in on_floor):
            tilt = view + (at - extent / 2) * spread
            tilt *= min(1, steepest / (np.hypot(*tilt) + 1e-9))
            on_floor.append(pose)
            poses.append(replace(pose, x=at[0], y=at[1], tilt=(tilt[0], tilt[1])))
    return sorted(poses, key=lambda pose: -(view @ (pose.x, pose.y)))


def _heading(rng: Random) -> Array:
    return turn(rng.uniform(0, math.tau))[:, 0]


def _contact_distance(one: Pose, other: Pose, heading: Array) -> float:
    """How far apart along `heading` two squares just touch, by separating axes."""
    skew = abs(math.cos(one.spin - other.spin)) + abs(math.sin(one.spin - other.spin))
    return float(
        min(
            (a.size + b.size * skew) / 2 / np.abs(heading @ turn(a.spin)).max()
            for a, b in ((one, other), (other, one))
        )
    )


def _collide(one: Pose, other: Pose) -> bool:
    gap = np.array([one.x - other.x, one.y - other.y])
    distance = float(np.hypot(*gap))
    if not 1 < distance < one.size + other.size:
        return distance <= 1
    return distance < 0.92 * _contact_distance(one, other, gap / distance)


def _against(rng: Random, pose: Pose, other: Pose, along: Array | None) -> Pose:
    heading, slack = _heading(rng), 1.08
    if along is not None:
        heading, slack = turn(math.atan2(along[1], along[0]) + rng.normal(0, 0.25))[:, 0], 1.4
    elif rng.random() < 0.4:  # face to face, as in a row
        pose = replace(pose, spin=other.spin + rng.normal(0, 0.05) + rng.integers(4) * math.pi / 2)
        heading = turn(pose.spin + rng.normal(0, 0.12))[:, 0]
    gap = heading * _contact_distance(pose, other, heading) * rng.uniform(0.93, slack)
    return replace(pose, x=other.x + gap[0], y=other.y + gap[1])


def _cock_one(rng: Random, poses: list[Pose]) -> int:
    """Lifts one edge of a die by 20 to 45 degrees, keeping its top face the one most in view."""
    index = int(rng.integers(len(poses)))
    pose = poses[index]
    lift = turn(pose.spin + rng.normal(0, 0.15))[:, 0] * rng.uniform(0.35, 0.78)
    tilt = min(pose.tilt + lift, pose.tilt - lift, key=lambda t: abs(np.hypot(*t) - 0.6))
    tilt *= min(1, 0.78 / np.hypot(*tilt))
    poses[index] = replace(pose, tilt=(tilt[0], tilt[1]))
    return index


def _stack_one(rng: Random, poses: list[Pose]) -> int:
    under = poses[rng.integers(len(poses))]
    shift = under.rotation() @ (*_heading(rng) * rng.uniform(0.2, 0.5), 1)
    x, y = (under.x, under.y) + shift[:2] * under.size
    size, face = under.size * rng.uniform(1.03, 1.12), int(rng.integers(1, 7))
    poses.append(Pose(x, y, size, face, rng.uniform(0, math.tau), under.tilt))
    return len(poses) - 1
