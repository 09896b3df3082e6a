"""What the throws of Test my dice say about the rig: the lamp, the focus, a place or a face."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from scorer.box.setup.tally import DICE, TrialTally
from scorer.core.phrases import as_dice
from scorer.core.words import phrase, tr
from vision.calibrate.calibration import Box, Calibration, contains
from vision.calibrate.survey import Remedy, Survey, part
from vision.read.reading import Die, Doubt

# Shares of the tray, named as the picture shows it.
_PLACES: dict[str, Box] = {
    phrase("in the top left corner"): (0, 0, 0.45, 0.5),
    phrase("in the top right corner"): (0.55, 0, 1, 0.5),
    phrase("in the bottom left corner"): (0, 0.5, 0.45, 1),
    phrase("in the bottom right corner"): (0.55, 0.5, 1, 1),
    phrase("on the left side"): (0, 0, 0.25, 1),
    phrase("on the right side"): (0.75, 0, 1, 1),
    phrase("at the top edge"): (0, 0, 1, 0.25),
    phrase("at the bottom edge"): (0, 0.75, 1, 1),
    phrase("in the middle"): (0.3, 0.25, 0.7, 0.75),
}
_FLUKE = 0.002  # the chance below which a pattern is believed; several patterns are looked for
_OFTEN = 0.15  # of the throws
_BURNT = 0.05  # of a place
_SHADOW = 0.4  # of the usual grey level


class Cause(Enum):
    LAMP = auto()
    FOCUS = auto()
    DISTANCE = auto()
    PLACE = auto()
    FACE = auto()
    LOGO = auto()
    LEANING = auto()
    MISSING = auto()
    THROWING = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Diagnosis:
    """One thing to change. `place` is in shares of the frame."""

    cause: Cause
    text: str
    place: Box | None = None


_OF_THE_PICTURE = {
    Remedy.DARK: Diagnosis(Cause.LAMP, phrase("Too dark. Add a lamp, or move it closer")),
    Remedy.GLARE: Diagnosis(Cause.LAMP, phrase("Glare. Move the lamp to one side, or soften it")),
    Remedy.BLURRED: Diagnosis(
        Cause.FOCUS, phrase("Out of focus. Calibrate, turn the lens, or raise it")
    ),
    Remedy.TOO_SMALL: Diagnosis(
        Cause.DISTANCE, phrase("The dice look small. Move the camera closer")
    ),
}


def findings(tally: TrialTally, calibration: Calibration) -> list[Diagnosis]:
    """The likeliest cause first. It is empty if there is nothing to change."""
    throws = tally.throws
    failures = sum(throw.misread or not throw.sure for throw in throws)
    struggling = failures > len(throws) / 20
    found = list(_of_the_picture(tally.views, struggling))
    if tally.views and struggling:
        found += _of_places(tally, calibration)
    if not any(finding.cause in (Cause.LAMP, Cause.FOCUS, Cause.PLACE) for finding in found):
        found += _of_faces(tally)  # in a bad picture, the faces with most pips suffer first
    if struggling and not found:
        found += _of_handling(tally)
    if struggling and not found:
        text = tr("No one cause stands out. Try softer light, a plain floor or other dice")
        found.append(Diagnosis(Cause.UNKNOWN, text))
    if any(die.doubt == Doubt.SYMBOL for throw in throws for die in throw.dice.values()):
        text = tr("One face has a logo. Calibrate to give it a number, or answer once in play")
        found.append(Diagnosis(Cause.LOGO, text))
    return found


def _of_the_picture(views: list[Survey], struggling: bool) -> Iterator[Diagnosis]:
    """An empty tray shows no blur, so it is judged only if no dice were ever seen."""
    views = [view for view in views if view.boxes()] or views
    counts = Counter(view.advice for view in views)
    for advice, finding in _OF_THE_PICTURE.items():
        if counts[advice] > len(views) / 4 and (struggling or advice != Remedy.TOO_SMALL):
            yield finding


def _of_places(tally: TrialTally, calibration: Calibration) -> Iterator[Diagnosis]:
    """Where the doubts gather. Failing that, a place so badly lit that dice are lost in it."""
    width, height = tally.views[-1].frame_size
    left, top, right, bottom = calibration.tray

    def among(dice: list[Die], place: Box) -> int:
        shares = (
            ((die.x / width - left) / (right - left), (die.y / height - top) / (bottom - top))
            for die in dice
        )
        return sum(contains(place, *np.clip(share, 0, 1)) for share in shares)

    strays = [die for throw in tally.throws if not throw.sure for die in throw.strays]
    doubtful = strays + [die for throw in tally.throws for die in throw.doubtful]
    doubtful = [die for die in doubtful if die.doubt != Doubt.COCKED]  # any wall tips dice
    every = strays + [die for throw in tally.throws for die in throw.dice.values()]
    chances = {
        name: _at_least(among(doubtful, place), len(doubtful), among(every, place) / len(every))
        for name, place in _PLACES.items()
        if doubtful
    }
    light = _light_by_place(tally.views, calibration)
    suspect = min(chances, key=chances.__getitem__, default=None)
    if suspect is None or chances[suspect] > _FLUKE:
        suspect = next(iter(light), None)
    if suspect is None:
        return
    cut = [die for die in doubtful if die.doubt == Doubt.CUT]
    if among(cut, _PLACES[suspect]) > among(doubtful, _PLACES[suspect]) / 2:
        text = tr("Dice are out of view {where}. Aim again", where=suspect)
    else:
        text = tr(light.get(suspect, phrase("Unclear {where}. Wipe the lens")), where=suspect)
    place = Calibration(strip=_PLACES[suspect]).with_tray(calibration.tray).strip
    yield Diagnosis(Cause.PLACE, text, place)


def _light_by_place(views: list[Survey], calibration: Calibration) -> dict[str, str]:
    """What is wrong with the light in each place that has something wrong, the worst first."""
    alike = [view.preview for view in views if view.frame_size == views[-1].frame_size]
    empty = np.median(alike[-9:], axis=0).astype(np.uint8)  # the dice move, and so drop out
    floor = part(empty, calibration.tray).max(axis=2)
    if calibration.rounded:
        oval = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, floor.shape[::-1])
        floor = np.where(oval, floor, np.median(floor))
    burnt, shaded = floor >= 250, floor < _SHADOW * np.percentile(floor, 70)
    if burnt.mean() > 0.5:
        return {}  # no one place is at fault
    faults = [
        (float(part(where, place).mean()) / limit, name, text)
        for where, limit, text in (
            (burnt, _BURNT, phrase("Glare {where}. Move the lamp")),
            (shaded, 0.4, phrase("Shadow {where}. Move the lamp")),
        )
        for name, place in _PLACES.items()
    ]
    return {name: text for excess, name, text in sorted(faults, reverse=True) if excess > 1}


def _of_faces(tally: TrialTally) -> Iterator[Diagnosis]:
    """A face that draws the doubts, or one that hardly comes up because it passes for another."""
    dice = [die for throw in tally.throws for die in throw.dice.values()]
    unclear = [die for die in dice if die.doubt == Doubt.UNCLEAR]
    sure = Counter(die.face for die in dice if not die.doubt)
    count = len(dice) + sum(DICE - len(t.dice) for t in tally.throws if 0 < len(t.dice) < DICE)
    rarest = min(range(1, 7), key=sure.__getitem__)
    unnamed = sum(die.doubt == Doubt.SYMBOL for die in dice)
    if _at_least(count - sure[rarest] - unnamed, count, 5 / 6) < _FLUKE / 6:
        text = phrase(
            "{die} is seldom read: {times} in {dice} dice. Ink its pips, or try other dice"
        )
        yield Diagnosis(Cause.FACE, tr(text, die=as_dice([rarest]), times=sure[rarest], dice=count))
        return
    for face, times in Counter(die.face for die in unclear).most_common(1):
        if _at_least(times, len(unclear), 1 / 6) < _FLUKE:
            text = tr(
                "{die} is often unclear. Clean the dice, or ink the pips", die=as_dice([face])
            )
            yield Diagnosis(Cause.FACE, text)


def _of_handling(tally: TrialTally) -> Iterator[Diagnosis]:
    throws = tally.throws
    leaning = sum(any(die.doubt == Doubt.COCKED for die in t.doubtful) for t in throws)
    missing = sum(0 < len(throw.dice) < DICE for throw in throws)
    unseen = sum(not throw.seen_thrown for throw in throws)
    causes = [
        (
            leaning,
            Cause.LEANING,
            tr("Dice lean. Flatten the floor, and aim straight down"),
        ),
        (
            missing,
            Cause.MISSING,
            tr("Dice went missing. Throw all six, and check the tray's outline"),
        ),
        (
            unseen,
            Cause.THROWING,
            tr("Some throws were not seen. Let the dice roll clear of your hand"),
        ),
    ]
    for times, cause, text in sorted(causes, key=lambda cause: -cause[0]):
        if times >= max(_OFTEN * len(throws), 2):
            yield Diagnosis(cause, text)


def _at_least(hits: int, tries: int, chance: float) -> float:
    """How likely so many hits are by luck alone."""
    return sum(
        math.comb(tries, n) * chance**n * (1 - chance) ** (tries - n)
        for n in range(hits, tries + 1)
    )
