"""Rendered scenes on disk, and the training examples cut from them."""

import math
import pickle
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Frame, Random
from vision.lab.render.scene import STEEPEST, Recipe, Scene, Truth, draw_scene
from vision.read import inputs
from vision.read.inputs import Condition
from vision.read.networks import Finder
from vision.read.reading import Spot

# The first word of every seed, so that no scene is in two of these sets.
TRAINING, VALIDATION, TESTING = 1, 2, 3
SHARD = 250
IGNORED = -100
FINDABLE = 0.55  # a die with less of its top face in view need not be found

_RECIPE = Recipe()
_LIKE_A_TOP = STEEPEST + 0.05
_SIDE = _RECIPE.shape[0]
_FINDER_SIDE = 80
_MAP = np.mgrid[: _FINDER_SIDE // 4, : _FINDER_SIDE // 4].astype(np.float32)[::-1]
_PIXELS = np.arange(inputs.CLOSE_UP_PX, dtype=np.float32)


def render_shard(folder: Path, run: int, shard: int) -> None:
    scenes = [
        draw_scene(np.random.default_rng([TRAINING, run, shard, n]), _RECIPE) for n in range(SHARD)
    ]
    np.save(folder / f"{shard}.npy", np.stack([scene.image for scene in scenes]))
    labels = [(scene.dice, scene.decoys, scene.solids, scene.oblique) for scene in scenes]
    (folder / f"{shard}.pickle").write_bytes(pickle.dumps(labels))


class Dataset:
    def __init__(self, folder: Path, shards: int, seed: int) -> None:
        self._rng = np.random.default_rng([TRAINING, seed])
        self._scenes = [
            Scene(image, *labels)
            for shard in range(shards)
            for image, labels in zip(
                np.asarray(np.load(folder / f"{shard}.npy", mmap_mode="r")),
                pickle.loads((folder / f"{shard}.pickle").read_bytes()),
                strict=True,
            )
        ]
        self._dice = [(s, die) for s in self._scenes for die in s.dice if die.visible > FINDABLE]
        self._decoys = [(scene, spot) for scene in self._scenes for spot in scene.decoys]
        self._solids = [(scene, solid) for scene in self._scenes for solid in scene.solids]
        # Too rare to be learned at their natural rate.
        self._stacked = [(scene, die) for scene, die in self._dice if die.stacked]
        self._hidden = [(scene, die) for scene, die in self._dice if die.visible < 0.88]
        self._open = [(scene, die) for scene, die in self._dice if die.visible > 0.9]
        self._faces = {
            id(scene): [
                (at, die.pose.size)
                for die in scene.dice
                for at in die.pose.faces_within(_LIKE_A_TOP)
            ]
            for scene in self._scenes
        }
        self._logos = [(scene, die) for scene, die in self._open if die.logo]
        self._mistakes: list[tuple[Scene, Spot]] = []

    def learn_mistakes_of(self, finder: Finder) -> None:
        """The face network must reject just what the trained finder wrongly proposes."""
        for scene in self._scenes:
            die_px = 40 * math.exp(self._rng.normal(0, 0.15))
            spots = finder.find(scene.image, die_px, 0.1)
            self._mistakes += [(scene, s) for s in spots if self._no_face(scene, (s.x, s.y))]

    def finder_example(self) -> tuple[Array, Array]:
        """An image, and maps of: centres, weight, x and y offset, log size, their weight."""
        rng = self._rng
        scene = self._scenes[rng.integers(len(self._scenes))]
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
            borderValue=(rng.choice([0.0, 128.0, 255.0]),) * 3,
        )
        target = np.zeros((6, *_MAP.shape[1:]), np.float32)
        target[1] = 1
        zoom = side / _SIDE
        for die in scene.dice:
            at = turned @ ((np.array([die.pose.x, die.pose.y]) + 0.5) * zoom - 0.5) + move
            offset = (at / inputs.FINDER_STRIDE)[:, None, None] - _MAP
            bump = np.exp(-(offset**2).sum(axis=0) / 1.3)
            if die.visible < FINDABLE or bump.max() < 0.6:
                target[1] *= bump < 0.1
                continue
            near = (bump > 0.2) & (bump > target[5])
            target[0] = np.maximum(target[0], bump / bump.max())
            target[2:4, near] = offset[:, near]
            target[4, near] = math.log(die.pose.size * zoom / inputs.FINDER_DIE_PX)
            target[5, near] = bump[near]
        return inputs.finder_input(_recolour(image, rng)), target

    def face_example(self) -> tuple[Array, Array]:
        """A close-up, and its face, condition, tilt, offset and log size."""
        if self._rng.random() < 0.3:
            return self._counter_example(), np.array([IGNORED, Condition.NOT_A_DIE, 0, 0, 0, 0, 0])
        kind = self._rng.random()
        among = self._stacked if kind < 0.09 else self._hidden if kind < 0.15 else self._dice
        among = self._logos if kind > 0.87 else among
        die, image, turned, centre, size = self._look_at_die(0.09, 0.15, among)
        pose = die.pose
        condition = (
            Condition.STACKED
            if die.stacked
            else Condition.CLEAR
            if die.visible > 0.96
            else Condition.COVERED
            if die.visible < 0.88
            else IGNORED
        )
        face = IGNORED if die.visible < 0.7 else inputs.LOGO if die.logo else pose.face - 1
        offset = turned @ ((pose.x, pose.y) - centre) / size
        scale = math.log(pose.size / size)
        return image, np.array([face, condition, *(turned @ pose.tilt), *offset, scale])

    def pip_example(self) -> tuple[Array, Array]:
        """A close-up, and a heat map of the pips on its top face."""
        among = self._logos if self._rng.random() < 0.08 else self._open
        die, image, turned, centre, size = self._look_at_die(0.04, 0.08, among)
        pips = (die.pips - centre) @ turned.T * inputs.CLOSE_UP_DIE_PX / size + inputs.MIDDLE
        bumps = np.exp(-((_PIXELS - pips[..., None].astype(np.float32)) ** 2) / 3.4)
        heat = np.minimum(bumps[:, 1].T @ bumps[:, 0], 1)
        return inputs.for_pips(image), inputs.for_pips(heat)

    def _look_at_die(
        self, slip: float, zoom: float, among: list[tuple[Scene, Truth]]
    ) -> tuple[Truth, Array, Array, Array, float]:
        rng = self._rng
        scene, die = among[rng.integers(len(among))]
        centre = (die.pose.x, die.pose.y) + rng.normal(0, slip, 2).clip(-0.24, 0.24) * die.pose.size
        size = die.pose.size * math.exp(rng.normal(0, zoom))
        turned = inputs.turn(rng.uniform(0, math.tau), rng.random() < 0.5)
        return die, self._close_up(scene, centre, size, turned), turned, centre, size

    def _counter_example(self) -> Array:
        """The finder's mistakes, clutter, bare table, a side face or the gap between dice."""
        rng = self._rng
        while True:
            kind, size = rng.random(), 38 * math.exp(rng.normal(0, 0.35))
            if kind < 0.5 and self._mistakes:
                scene, found = self._mistakes[rng.integers(len(self._mistakes))]
                centre = (found.x, found.y) + rng.normal(0, 2, 2)
                size = found.size * math.exp(rng.normal(0, 0.1))
            elif kind < 0.74:
                scene, solid = self._solids[rng.integers(len(self._solids))]
                centre = solid[:2] + rng.normal(0, 3, 2)
                size = solid[2] * math.exp(rng.normal(0, 0.17))
            elif kind < 0.85:
                scene, spot = self._decoys[rng.integers(len(self._decoys))]
                centre = spot + rng.normal(0, 3, 2)
            elif kind < 0.9:
                scene = self._scenes[rng.integers(len(self._scenes))]
                centre = rng.uniform(0, _SIDE, 2)
            else:
                scene, die = self._dice[rng.integers(len(self._dice))]
                size = die.pose.size * math.exp(rng.normal(-0.1, 0.2))
                away = inputs.turn(rng.uniform(0, math.tau))[0] * rng.uniform(0.5, 0.9)
                centre = (die.pose.x, die.pose.y) + away * die.pose.size
            if self._no_face(scene, (centre[0], centre[1])):
                return self._close_up(scene, centre, size, inputs.turn(rng.uniform(0, math.tau)))

    def _no_face(self, scene: Scene, at: tuple[float, float]) -> bool:
        """In a close-up, which may be turned any way, a side in plain view could be a top."""
        return all(math.dist(at, face) > size * 0.48 for face, size in self._faces[id(scene)])

    def _close_up(self, scene: Scene, centre: Array, size: float, turned: Array) -> Array:
        crop = inputs.close_up(scene.image, centre[0], centre[1], size, turned)
        return inputs.close_up_input(_recolour(crop, self._rng))


def _recolour(image: Frame, rng: Random) -> Frame:
    mix = np.diag(rng.uniform(0.8, 1.15, 3))
    return cv2.transform(image, rng.permutation(mix) if rng.random() < 0.4 else mix)
