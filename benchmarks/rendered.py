"""The reader on rendered validation scenes, whose seeds are apart from training."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from vision.lab.render.scene import ORDINARY, Recipe, Scene, Truth, draw_scene
from vision.lab.train.dataset import VALIDATION
from vision.read.reader import Reader
from vision.read.reading import Doubt, Reading


def readings(reader: Reader, recipe: Recipe, count: int) -> Iterator[tuple[Scene, Reading]]:
    for seed in range(count):
        scene = draw_scene(np.random.default_rng([VALIDATION, seed]), recipe)
        yield scene, reader.read(scene.image, recipe.die_px)


def trays(reader: Reader, count: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    for scene, reading in readings(reader, ORDINARY, count):
        if all(die.visible > 0.9 for die in scene.dice):
            exact = reading.faces == tuple(sorted(die.pose.face for die in scene.dice))
            tally.update(trays=1, exact=exact, sure=reading.sure, silent=reading.sure and not exact)
    return tally


def faults(
    reader: Reader, recipe: Recipe, faulty: Callable[[Truth], bool], count: int
) -> Counter[str]:
    tally: Counter[str] = Counter()
    for scene, reading in readings(reader, recipe, count):
        for pose in (die.pose for die in scene.dice if faulty(die)):
            near = [
                d for d in reading.dice if math.hypot(d.x - pose.x, d.y - pose.y) < pose.size / 2
            ]
            verdict = str(near[0].doubt or "sure") if near else "not found"
            if verdict == "sure":
                verdict += ", right" if near[0].face == pose.face else ", wrong"
            tally.update(["dice", verdict])
    return tally


def logos(reader: Reader, count: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    for scene, reading in readings(reader, replace(ORDINARY, logo=0.5), count):
        for pose in (die.pose for die in scene.dice if die.logo and die.visible > 0.9):
            seen = reading.dice + reading.strays
            near = [d for d in seen if math.hypot(d.x - pose.x, d.y - pose.y) < pose.size / 2]
            verdicts = {None: "sure, as pips", Doubt.SYMBOL: "sure, as a logo"}
            tally.update(["dice", verdicts.get(near[0].doubt, "unsure") if near else "not found"])
    return tally


def leaning(low: float, high: float) -> Callable[[Truth], bool]:
    return lambda die: die.cocked and low <= math.degrees(math.hypot(*die.pose.tilt)) < high


def partly_seen(die: Truth) -> bool:
    return 0.55 < die.visible < 0.85


if __name__ == "__main__":
    shipped = Reader()
    print("ordinary trays of six:", dict(trays(shipped, 1000)))
    print("logo faces:", dict(logos(shipped, 200)))
    for name, case, which in (
        ("cocked, leaning 30 degrees or more", replace(ORDINARY, cocked=1), leaning(30, 46)),
        ("cocked, leaning less", replace(ORDINARY, cocked=1), leaning(0, 30)),
        ("stacked", replace(ORDINARY, stacked=1), lambda die: die.stacked),
        ("cut by the frame", replace(ORDINARY, margin=0, shape=(200, 200)), partly_seen),
        ("partly under a hand", replace(ORDINARY, hand=1, shape=(280, 280)), partly_seen),
    ):
        print(f"{name}:", dict(faults(shipped, case, which, 200).most_common()))
