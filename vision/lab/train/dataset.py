"""Rendered scenes on disk, the places in them that are worth learning, and how hard each is."""

import math
import pickle
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from enum import IntEnum, auto
from pathlib import Path

import numpy as np

from vision.arrays import Array, Random
from vision.lab.render.scene import STEEPEST, Recipe, Scene, draw_scene
from vision.read import inputs
from vision.read.networks import propose

# The first word of every seed, so that no scene is in two of these sets.
TRAINING, VALIDATION, TESTING, CALIBRATION = 1, 2, 3, 4
RECIPE = Recipe(stock=True)
FINDABLE = 0.55  # a die with less of its top face in view need not be found
LEGIBLE, HIDDEN, OPEN = 0.7, 0.88, 0.9  # shares of the top face in view
NO_DIE = -1

_LIKE_A_TOP = STEEPEST + 0.05
_RAREST, _COMMONEST = 0.5, 3  # how often an example is shown, against the average of its kind
_ILLEGIBLE = 2.2  # times the average loss; such dice would teach that any smudge is one
_PLACE = np.dtype(
    [("kind", "i1"), ("scene", "i4"), ("die", "i1"), ("spot", "f4", 3), ("loss", "f4")]
)


class Kind(IntEnum):
    """What lies at a place. A die can be of several kinds. From MISTAKE on, it is no die."""

    SCENE = auto()
    DIE = auto()
    OPEN = auto()
    LOGO = auto()
    STACKED = auto()
    HIDDEN = auto()
    MISTAKE = auto()  # of the finder, which the face network must put right
    SOLID = auto()
    FLOOR = auto()
    BESIDE = auto()  # a side face, or the gap between two dice


Finder = Callable[[Array], Array]
Place = tuple[Kind, int, tuple[float, float, float]]  # with the die's number, and x, y and size


class Dataset:
    """`places` is all that a checkpoint need hold: the scenes stay in the folder."""

    def __init__(self, folder: Path, places: Array | None = None) -> None:
        self._folder = folder
        self.places: Array = np.zeros(0, _PLACE) if places is None else places
        self.scenes: list[Scene] = []
        while len(self.scenes) <= self.places["scene"].max(initial=-1):
            self._open_next()

    def grow(self, count: int, seed: int, finder: Finder | None) -> None:
        """Renders more scenes. The finder has not seen them, so its mistakes are typical."""
        first, labels, places = len(self.scenes), [], []
        shape = (count, *RECIPE.shape, 3)
        images = np.lib.format.open_memmap(self._folder / f"{first}.npy", "w+", np.uint8, shape)
        for number in range(first, first + count):
            rng = np.random.default_rng([TRAINING, seed, number])
            scene = any_scene(rng)
            images[number - first] = scene.image
            labels.append(replace(scene, image=scene.image[:0].copy()))
            for kind, die, spot in (*_dice_in(scene), *_no_dice_in(scene, rng, finder)):
                places.append((kind, number, die, spot, np.nan))
        images.flush()
        (self._folder / f"{first}.pickle").write_bytes(pickle.dumps(labels))
        self.places = np.concatenate([self.places, np.array(places, _PLACE)])
        self._open_next()

    def choose(self, shares: Mapping[Kind, float], count: int, rng: Random) -> Array:
        """Rows of `places`, of each kind by its share. Those with a high loss come more often."""
        weights = np.zeros(len(self.places))
        for kind, share in shares.items():
            rows = self.places["kind"] == kind
            losses = self.places["loss"][rows]
            known = ~np.isnan(losses)
            hardness = np.ones(len(losses))
            if known.any():
                hardness[known] = losses[known] / losses[known].mean()
            if kind < Kind.MISTAKE:
                hardness[hardness > _ILLEGIBLE] = _RAREST
            hardness = hardness.clip(_RAREST, _COMMONEST)
            weights[rows] = share * hardness / hardness.sum()
        return rng.choice(len(weights), count, p=weights / weights.sum())

    def remember(self, rows: Array, losses: Array) -> None:
        before = self.places["loss"][rows]
        self.places["loss"][rows] = np.where(np.isnan(before), losses, (before + losses) / 2)

    def _open_next(self) -> None:
        stem = self._folder / str(len(self.scenes))
        images = np.asarray(np.load(stem.with_suffix(".npy"), mmap_mode="r"))
        labels = pickle.loads(stem.with_suffix(".pickle").read_bytes())
        self.scenes += [replace(s, image=image) for s, image in zip(labels, images, strict=True)]


def no_face_at(scene: Scene, spots: Array) -> Array:
    """In a close-up, which may be turned any way, a side in plain view could be a top."""
    clear = np.ones(len(spots), bool)
    for die in scene.dice:
        for face in die.pose.faces_within(_LIKE_A_TOP):
            clear &= np.hypot(*(spots[:, :2] - face).T) > die.pose.size * 0.48
    return clear


def any_scene(rng: Random) -> Scene:
    """Most real pictures are decent, so most of these are too."""
    return draw_scene(rng, replace(RECIPE, harshness=rng.uniform(0.15, 1)))


def outcome_at(scene: Scene, x: float, y: float) -> int | None:
    """0 for no die, a face, or 7 for a logo. None for a side, or a face that is mostly hidden."""
    for die in scene.dice:
        if die.visible > LEGIBLE and math.hypot(die.pose.x - x, die.pose.y - y) < die.pose.size / 3:
            return 1 + inputs.LOGO if die.logo else die.pose.face
    return 0 if no_face_at(scene, np.array([[x, y]]))[0] else None


def _dice_in(scene: Scene) -> Iterator[Place]:
    yield Kind.SCENE, NO_DIE, (0, 0, 0)
    for number, die in enumerate(scene.dice):
        kinds = {
            Kind.DIE: True,
            Kind.OPEN: die.visible > OPEN,
            Kind.LOGO: die.visible > OPEN and die.logo,
            Kind.STACKED: die.stacked,
            Kind.HIDDEN: die.visible < HIDDEN,
        }
        for kind, fits in kinds.items():
            if fits and die.visible > FINDABLE:
                yield kind, number, (die.pose.x, die.pose.y, die.pose.size)


def _no_dice_in(scene: Scene, rng: Random, finder: Finder | None) -> Iterator[Place]:
    die_px = 40 * math.exp(rng.normal(0, 0.25))
    found = propose(finder, scene.image, die_px, 0.08) if finder else []
    spots = [(Kind.MISTAKE, (spot.x, spot.y, spot.size)) for spot in found]
    spots += [(Kind.SOLID, solid) for solid in scene.solids]
    for x, y in (*scene.decoys[::2], *rng.uniform(0, 1, (2, 2)) * RECIPE.shape):
        spots.append((Kind.FLOOR, (x, y, 38 * math.exp(rng.normal(0, 0.35)))))
    for pose in (die.pose for die in scene.dice):
        away = inputs.turn(rng.uniform(0, math.tau))[0] * rng.uniform(0.5, 0.9) * pose.size
        size = pose.size * math.exp(rng.normal(-0.1, 0.15))
        spots.append((Kind.BESIDE, (pose.x + away[0], pose.y + away[1], size)))
    clear = no_face_at(scene, np.array([spot for _, spot in spots]))
    return ((kind, NO_DIE, spot) for (kind, spot), ok in zip(spots, clear, strict=True) if ok)
