"""Cuts a network's input and its target from a place in a scene, differently every time."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.lab.render.scene import Scene, Truth
from vision.lab.train.dataset import FINDABLE, HIDDEN, LEGIBLE, NO_DIE, OPEN
from vision.read import inputs
from vision.read.inputs import Condition

IGNORED = -100
LABELS = 7  # of a face: face, condition, tilt, offset and log size. A coarse map of pips follows.

_FINDER_SIDE = 80
_MAP = np.mgrid[: _FINDER_SIDE // 4, : _FINDER_SIDE // 4].astype(np.float32)[::-1]
_PIXELS = np.arange(inputs.CLOSE_UP_PX, dtype=np.float32)
_CELLS = _PIXELS.reshape(-1, inputs.PIP_STRIDE).mean(axis=1)
_NO_MAP = np.full(len(_CELLS) ** 2, IGNORED)
_GRAIN = np.random.default_rng(0).standard_normal((256, 256, 3), np.float32)


def for_finder(scene: Scene, _die: int, _spot: Array, rng: Random) -> tuple[Array, Array]:
    """An image, and maps of: centres, weight, x and y offset, log size, their weight."""
    side = round(_FINDER_SIDE * math.exp(rng.uniform(-0.2, 0.4)))
    spare = _FINDER_SIDE - side
    shift = rng.integers(min(spare, 0), max(spare, 0), 2, endpoint=True)
    # Seen from low down, only which way is up tells the top face from the front.
    quarters = 0 if scene.oblique else rng.integers(4)
    turned = inputs.turn(quarters * math.pi / 2, rng.random() < 0.5).round()
    move = (side - 1) / 2 * (1 - turned.sum(axis=1)) + shift
    image = cv2.warpAffine(
        inputs.shrink(scene.image, side, side),
        np.column_stack([turned, move]),
        (_FINDER_SIDE, _FINDER_SIDE),
        borderValue=((0.0, 0.0, 128.0, 255.0)[rng.integers(4)],) * 3,
    )
    image = _recoloured(image, rng)
    if rng.random() < 0.2:  # a dim corner of a picture that is bright elsewhere
        image = cv2.convertScaleAbs(image, alpha=rng.uniform(0.25, 1))
        image[0, 0] = 255
    target = np.zeros((6, *_MAP.shape[1:]), np.float32)
    target[1] = 1
    zoom = side / len(scene.image)
    for die in scene.dice:
        at = turned @ ((np.array([die.pose.x, die.pose.y]) + 0.5) * zoom - 0.5) + move
        offset = (at / inputs.FINDER_STRIDE).astype(np.float32)[:, None, None] - _MAP
        bump = np.exp((offset[0] ** 2 + offset[1] ** 2) / -1.3)
        if die.visible < FINDABLE or (peak := bump.max()) < 0.6:
            target[1] *= bump < 0.1
            continue
        near = (bump > 0.2) & (bump > target[5])
        target[0] = np.maximum(target[0], bump / peak)
        np.copyto(target[2:4], offset, where=near)
        target[4, near] = math.log(die.pose.size * zoom / inputs.FINDER_DIE_PX)
        np.copyto(target[5], bump, where=near)
    return inputs.finder_input(image), target


def for_face(scene: Scene, number: int, spot: Array, rng: Random) -> tuple[Array, Array]:
    """A close-up, and its labels."""
    if number == NO_DIE:
        image, *_ = _look_at(scene, spot, 0.04, 0.13, rng)
        return image, np.concatenate([(IGNORED, Condition.NOT_A_DIE, 0, 0, 0, 0, 0), _NO_MAP])
    die = scene.dice[number]
    image, turned, centre, size = _look_at(scene, spot, 0.08, 0.14, rng)
    face = IGNORED if die.visible < LEGIBLE else inputs.LOGO if die.logo else die.pose.face - 1
    offset = turned @ (spot[:2] - centre) / size
    labels = face, _condition(die), *(turned @ die.pose.tilt), *offset, math.log(spot[2] / size)
    if die.visible < OPEN:
        return image, np.concatenate([labels, _NO_MAP])
    heat = _heat((die.pips - centre) @ turned.T / size, _CELLS, 10)
    return image, np.concatenate([labels, heat.ravel()])


def for_pips(scene: Scene, number: int, spot: Array, rng: Random) -> tuple[Array, Array]:
    """A close-up, and a heat map of the pips on its top face."""
    image, turned, centre, size = _look_at(scene, spot, 0.045, 0.09, rng)
    heat = _heat((scene.dice[number].pips - centre) @ turned.T / size, _PIXELS, 3.4)
    return inputs.for_pips(image), inputs.for_pips(heat)


def _condition(die: Truth) -> int:
    if die.stacked:
        return Condition.STACKED
    if die.visible < HIDDEN:
        return Condition.COVERED
    return Condition.CLEAR if die.visible > 0.96 else IGNORED


def _heat(pips: Array, grid: Array, spread: float) -> Array:
    """`pips` are in die edges from the middle of a close-up."""
    at = (pips * inputs.CLOSE_UP_DIE_PX + inputs.MIDDLE).astype(np.float32)
    bumps = np.exp((grid - at[..., None]) ** 2 / -spread)
    return np.asarray(np.minimum(bumps[:, 1].T @ bumps[:, 0], 1))


def _look_at(
    scene: Scene, spot: Array, slip: float, zoom: float, rng: Random
) -> tuple[Array, Array, Array, float]:
    """A close-up that is a little off, as the finder's are; and its turn, centre and size."""
    centre = spot[:2] + rng.normal(0, slip, 2).clip(-0.24, 0.24) * spot[2]
    size = float(spot[2]) * math.exp(rng.normal(0, zoom))
    turned = inputs.turn(rng.uniform(0, math.tau), rng.random() < 0.5)
    crop = inputs.close_up(scene.image, centre[0], centre[1], size, turned)
    return inputs.close_up_input(_weathered(_recoloured(crop, rng), rng)), turned, centre, size


def _recoloured(image: Frame, rng: Random) -> Frame:
    mix = np.diag(rng.uniform(0.8, 1.15, 3))
    if rng.random() < 0.4:
        mix += (mix.diagonal() / 3 - mix) * rng.uniform(-0.6, 0.6)  # more vivid, or less
    return cv2.transform(image, mix[rng.permutation(3)] if rng.random() < 0.4 else mix)


def _weathered(crop: Frame, rng: Random) -> Frame:
    """Now and then with the edge of a shadow across it, sharpened, or grainy."""
    chance = rng.random()
    if chance < 0.06:
        across, down = inputs.turn(rng.uniform(0, math.tau))[0] / rng.uniform(2, 12)
        wave = np.sin(_PIXELS * across + _PIXELS[:, None] * down + rng.uniform(0, math.tau))
        shade = np.clip(wave * rng.uniform(3, 20), 0, 1) * rng.uniform(0.3, 0.75)
        return np.asarray(cv2.convertScaleAbs(crop * (1 - shade)[..., None]))
    if chance < 0.2:
        edge = rng.uniform(0.3, 1.2)
        return cv2.addWeighted(crop, 1 + edge, cv2.blur(crop, (3, 3)), -edge, 0)
    if chance < 0.28:
        top, left = rng.integers(len(_GRAIN) - len(crop), size=2)
        grain = _GRAIN[top : top + len(crop), left : left + len(crop)]
        strength = float(crop.std()) * rng.uniform(0.03, 0.2)
        return np.asarray(cv2.convertScaleAbs(crop + grain * strength))
    return crop
