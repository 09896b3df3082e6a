"""Rendered rigs that each have one fault, and Test my dice run on them.

`python -m tests.support.rigs` prints what it says about each, after 20 fresh throws.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import SimpleNamespace

import cv2
import numpy as np

from scorer.box.setup.trial import THROWS, Trial
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from vision.lab.render.looks import IVORY, LOOKS, Look
from vision.lab.render.style import without_pips
from vision.read.reader import Reader

DIE_PX = 32


@dataclass(frozen=True)
class Rig:
    """A tray, its dice and how they are thrown. `spoil` is done to every frame."""

    spoil: Callable = lambda frame: frame
    look: Look = field(default_factory=Look)
    cocked: bool = False
    dice: int = 6


def lit(gain):
    return lambda frame: cv2.convertScaleAbs(frame, alpha=gain)


def blurred(frame):
    return cv2.GaussianBlur(frame, (0, 0), 0.075 * DIE_PX)


def only_near(x, y, spoil):
    """A fault that fades out about a third of the way across from this place."""
    masks = {}

    def spoiled(frame):
        height, width = shape = frame.shape[:2]
        if shape not in masks:
            mask = np.zeros(shape, np.float32)
            cv2.circle(mask, (int(x * width), int(y * height)), int(0.3 * width), 1, -1)
            masks[shape] = cv2.GaussianBlur(mask, (0, 0), DIE_PX / 3)
        return cv2.blendLinear(spoil(frame), frame, masks[shape], 1 - masks[shape])

    return spoiled


def with_a_worn_three():
    """Its middle pip has gone, so it passes for a 2 without any doubt."""
    pips = IVORY.pips.copy()
    pips[2] = pips[1]
    return replace(IVORY, pips=pips)


RIGS = {
    **{name: Rig(look=look) for name, look in LOOKS.items()},
    "dim": Rig(lit(0.15)),
    "blown": Rig(lit(1.7), LOOKS["low lamp"]),
    "out of focus": Rig(blurred),
    "glare": Rig(only_near(0.85, 0.2, lambda frame: cv2.add(frame, (235, 235, 235, 0)))),
    "shadow": Rig(only_near(0.15, 0.8, lit(0.01))),
    "smear": Rig(only_near(0.15, 0.2, lambda frame: cv2.GaussianBlur(frame, (0, 0), DIE_PX / 7))),
    "worn 3": Rig(look=Look(dice=with_a_worn_three())),
    "blank 5": Rig(look=Look(dice=without_pips(IVORY, 5))),
    "leaning": Rig(cocked=True),
    "five dice": Rig(dice=5),
}


def try_dice(rig, reader, throws, seed=0):
    """The trial, after so many throws through the real tracker and a press of Stop."""
    camera, play, rng = FilmCamera(rig.look, DIE_PX), Play(seed), random.Random(seed)
    inbox = SimpleNamespace(post=lambda work: work())
    trial = Trial(camera.calibration, inbox, lambda: None, "Test my dice")
    trial.job.begin(None, reader)
    for _ in range(throws):
        play.lift()
        play.throw([rng.randint(1, 6) for _ in range(rig.dice)], cocked=rig.cocked)
        play.wait(1.0 if rig.cocked else 0.5)
        for now, frame in camera.frames(play.take()):
            trial.job.see(rig.spoil(frame), now)
    label, stop = trial.page().items[1]
    if label == "Stop":
        stop()
    return trial


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for name, rig in RIGS.items():
        trial = try_dice(rig, Reader(), THROWS, seed=100)
        advice = [finding.text for finding in trial.findings or []]
        print(f"{name}: {trial.page().text}", *advice, sep="\n    ", flush=True)
