"""The reader on rendered scenes.

The seeds are apart from those of training and calibration. The trays hold six dice of any material,
on any floor and in any light, much of it far worse than a living room's. Where the chances are well
calibrated, the dice in each band are wrong about as often as expected.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from benchmarks.report import Report
from vision.lab.render.scene import ORDINARY, Recipe, Scene, Truth, draw_scene
from vision.lab.train.dataset import OPEN, VALIDATION, outcome_at
from vision.read.reader import Reader
from vision.read.reading import Doubt, Reading

_BANDS = (0, 0.5, 0.8, 0.95, 0.995, 1)
_SMALL = replace(ORDINARY, shape=(280, 280))
Read = tuple[Scene, Reading]


def readings(reader: Reader, recipe: Recipe, count: int) -> Iterator[Read]:
    for seed in range(count):
        scene = draw_scene(np.random.default_rng([VALIDATION, seed]), recipe)
        yield scene, reader.read(scene.image, recipe.die_px)


def trays(report: Report, read: list[Read]) -> None:
    legible = [each for each in read if all(die.visible > OPEN for die in each[0].dice)]
    exact = np.array([r.faces == tuple(sorted(d.pose.face for d in s.dice)) for s, r in legible])
    sure = np.array([reading.sure for _, reading in legible])
    report.line(f"{len(legible)} trays of six: exact", 100 * exact.mean(), "%")
    report.line(f"{len(legible)} trays of six: sure", 100 * sure.mean(), "%")
    report.line(f"{len(legible)} trays of six: sure and wrong", (sure & ~exact).sum(), most=0)


def chances(report: Report, read: list[Read]) -> None:
    said = [
        (die.confidence, truth != die.face)
        for scene, reading in read
        for die in reading.dice
        if (truth := outcome_at(scene, die.x, die.y)) is not None
    ]
    for low, high in itertools.pairwise(_BANDS):
        band = [(chance, wrong) for chance, wrong in said if low < chance <= high]
        name = f"{len(band):,} dice with a chance of {low:.1%} to {high:.1%}"
        report.line(f"{name}: expected wrong", sum(1 - chance for chance, _ in band))
        report.line(f"{name}: wrong", sum(wrong for _, wrong in band))


def faults(
    report: Report, name: str, read: Iterator[Read], faulty: Callable[[Truth], bool], doubt: Doubt
) -> None:
    doubts = []
    for scene, reading in read:
        for pose in (die.pose for die in scene.dice if faulty(die)):
            seen = reading.dice + reading.strays
            near = [d for d in seen if math.hypot(d.x - pose.x, d.y - pose.y) < pose.size / 2]
            doubts.append(near[0].doubt if near else "not found")
    for what, verdict in (("named so", doubt), ("sure", None), ("not found", "not found")):
        report.line(f"{len(doubts)} {name}: {what}", 100 * doubts.count(verdict) / len(doubts), "%")


def steeply_cocked(die: Truth) -> bool:
    return die.cocked and math.degrees(math.hypot(*die.pose.tilt)) >= 30


def partly_seen(die: Truth) -> bool:
    return 0.55 < die.visible < 0.85


if __name__ == "__main__":
    shipped, lines = Reader(), Report()
    ordinary = list(readings(shipped, ORDINARY, 500))
    trays(lines, ordinary)
    chances(lines, ordinary)
    cases: list[tuple[str, Recipe, Callable[[Truth], bool], Doubt]] = [
        ("logos", replace(_SMALL, logo=0.5), lambda d: d.logo and d.visible > OPEN, Doubt.SYMBOL),
        ("cocked by 30 degrees or more", replace(_SMALL, cocked=1), steeply_cocked, Doubt.COCKED),
        ("stacked", replace(_SMALL, stacked=1), lambda die: die.stacked, Doubt.STACKED),
        ("cut by the frame", replace(_SMALL, margin=0), partly_seen, Doubt.CUT),
        ("partly under a hand", replace(_SMALL, hand=1), partly_seen, Doubt.COVERED),
    ]
    for title, case, which, named in cases:
        faults(lines, title, readings(shipped, case, 100), which, named)
    raise SystemExit(lines.missed)
