"""The colours and the lamp of a rendered table."""

import cmath
import math
from dataclasses import dataclass, field, replace

import numpy as np

from vision.arrays import Array, Random
from vision.lab.render.style import Style, pip_positions, plain_style
from vision.lab.render.texture import any_colour, bgr, hsv
from vision.lab.room.floors import Pattern
from vision.lab.room.limbs import Person

IVORY = plain_style(bgr(0.9, 0.96, 0.98), bgr(0.08, 0.07, 0.07))
RED = plain_style(bgr(0.12, 0.1, 0.74), bgr(0.93, 0.95, 0.96))
BLUE = plain_style(bgr(0.62, 0.27, 0.1), bgr(0.93, 0.95, 0.96))
_FAMILY = (
    Person(bgr(0.56, 0.67, 0.88), bgr(0.5, 0.33, 0.24)),
    Person(bgr(0.33, 0.45, 0.66), bgr(0.2, 0.22, 0.62), cuff=2, size=1.08),
    Person(bgr(0.63, 0.72, 0.9), bgr(0.25, 0.62, 0.76), cuff=9, size=0.92),
    Person(bgr(0.21, 0.29, 0.44), bgr(0.72, 0.72, 0.7), cuff=3),
)


@dataclass(frozen=True, eq=False)
class Look:
    """A tray, its dice, the players' arms and the lamp. By default, ivory dice on green felt."""

    floor: Array = field(default_factory=lambda: bgr(0.24, 0.37, 0.1))
    wall: Array = field(default_factory=lambda: bgr(0.16, 0.28, 0.45))
    table: Array = field(default_factory=lambda: bgr(0.42, 0.55, 0.66))
    dice: Style = IVORY
    people: tuple[Person, ...] = _FAMILY
    lamp: tuple[float, float] = (-0.43, -0.55)  # where it hangs, in units of its height
    grain: float = 0.035  # of the floor
    pattern: Pattern = Pattern.PLAIN
    walled: bool = True  # if not, there is no tray, and the floor fills the picture
    shade: float = 0.42  # the share of the light that an arm's shadow takes
    softness: float = 0.15  # of that shadow's edge, in die edges
    seed: int = 0  # of the grain and the pattern


_TAN = bgr(0.45, 0.59, 0.79)
LOOKS = {
    "green felt": Look(),
    "skin-coloured floor": Look(
        floor=_TAN * 0.95, people=(Person(_TAN, bgr(0.5, 0.33, 0.24)),), dice=RED, lamp=(0.5, -0.3)
    ),
    "black felt": Look(
        floor=bgr(0.1, 0.09, 0.09),
        wall=bgr(0.15, 0.15, 0.17),
        people=(Person(bgr(0.19, 0.26, 0.4), bgr(0.11, 0.1, 0.1)),),
        lamp=(0.2, 0.5),
        grain=0.12,
    ),
    "low lamp": Look(floor=bgr(0.76, 0.8, 0.82), dice=BLUE, lamp=(-1.5, 0.5), grain=0.015),
}


def any_look(rng: Random, people: int, pattern: Pattern = Pattern.PLAIN) -> Look:
    """Felt, card or wood, with dice that a family might own. A checked cloth has no tray."""
    felt = hsv(rng.choice([0.35, 0.62, 0.0, rng.random()]), rng.uniform(0.2, 0.85), 0.45)
    card = hsv(rng.uniform(0.05, 0.14), rng.uniform(0, 0.5), rng.uniform(0.55, 0.9))
    soft = pattern == Pattern.PLAIN and rng.random() < 0.55
    lamp = cmath.rect(rng.uniform(0.2, 1.3), rng.uniform(0, math.tau))
    return Look(
        floor=felt * rng.uniform(0.3, 1.2) if soft else card,
        wall=any_colour(rng) * 0.85 if rng.random() < 0.5 else _wood(rng),
        table=any_colour(rng) * 0.85 if rng.random() < 0.3 else _wood(rng),
        dice=_any_dice(rng),
        people=tuple(_anyone(rng) for _ in range(people)),
        lamp=(lamp.real, lamp.imag),
        grain=rng.uniform(0.03, 0.12) if soft else rng.uniform(0.01, 0.04),
        pattern=pattern,
        walled=pattern != Pattern.CHECKS,
        shade=rng.uniform(0.15, 0.58),
        softness=rng.choice([0.1, 0.3, 0.7]),
        seed=int(rng.integers(2**31)),
    )


def _wood(rng: Random) -> Array:
    return hsv(rng.uniform(0.04, 0.11), rng.uniform(0.3, 0.7), rng.uniform(0.25, 0.8))


def _any_dice(rng: Random) -> Style:
    white = hsv(0.12, rng.uniform(0, 0.15), rng.uniform(0.88, 0.98))
    dark = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.05, 0.14))
    coloured = hsv(
        rng.choice([0.0, 0.36, 0.62, 0.8]), rng.uniform(0.7, 0.9), rng.uniform(0.4, 0.75)
    )
    body, pip = [(white, dark), (white, dark), (coloured, white), (dark, white)][rng.integers(4)]
    return replace(
        plain_style(body, pip),
        pips=pip_positions(np.full((6, 2), rng.uniform(0.47, 0.55))),
        pip_radius=np.full(6, rng.uniform(0.17, 0.21), np.float32),
        rounding=rng.uniform(0.12, 0.32),
        gloss=rng.uniform(0.05, 0.45),
    )


def _anyone(rng: Random) -> Person:
    return Person(
        skin=hsv(rng.uniform(0.02, 0.08), rng.uniform(0.25, 0.55), rng.uniform(0.3, 0.95)),
        sleeve=any_colour(rng),
        cuff=rng.choice([0.8, 2.5, 6, 30]),
        size=rng.uniform(0.85, 1.4),
        pattern=any_colour(rng) if rng.random() < 0.25 else None,
        watch=any_colour(rng) if rng.random() < 0.2 else None,
    )
