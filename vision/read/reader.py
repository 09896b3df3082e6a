"""Reads the dice in one image, and says when it is unsure.

A coarse finder proposes places. At each, the face network names the face and a separate network
counts the pips. What the three say is weighed into chances.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.arrays import Frame
from vision.read import scale
from vision.read.examination import Examiner, Finding
from vision.read.lean import cocked, floor_in_a_photo, is_a_side, two_faces_of_one
from vision.read.networks import WEIGHTS
from vision.read.reading import Die, Doubt, Flat, Reading, Spot
from vision.read.trouble import trouble_with

MIN_DIE_PX = 12
MAX_DICE = 120
WORTH_A_LOOK = 0.15
_WORTH_A_LOOK_IN_A_PHOTO = 0.06  # no later frame will show what was missed
_FAINT, _RINGED = 0.1, 1.1
_LIKELY = 0.5
_SAME_DIE = 0.5  # die edges
_GIANT = 1.7
_INFLATED = 1.2
_SMALLER = 0.76  # the finder loses dice that are much below the size it expects
_REFUTING = 3  # dice that show N in pips, which a set with a logo for N has not


class Reader:
    """Turns pictures into readings. Not thread-safe: give each thread its own."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._examiner = Examiner(weights)

    def read(
        self, image: Frame, die_px: float | None = None, symbol_face: int | None = None
    ) -> Reading:
        """Reads an 8-bit BGR image. `die_px` is a die's approximate edge; unknown, it is found."""
        if not isinstance(image, np.ndarray):
            raise ValueError(f"need an 8-bit BGR image, not {type(image).__name__}")
        if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or not image.size:
            raise ValueError(f"need an 8-bit BGR image, not {image.dtype} of shape {image.shape}")
        if die_px is not None and not MIN_DIE_PX <= die_px < math.inf:
            raise ValueError(f"a die must be at least {MIN_DIE_PX} pixels wide, not {die_px:g}")
        size = die_px or self.find_scale(image)
        spots = self._find_all(image, size) if size else []
        seen = _without_specks(self._seen(image, spots, symbol_face))
        reading = _reading(seen, spots, symbol_face, floor_in_a_photo(_apart(seen, None)[0]))
        trouble = trouble_with(image, reading, die_px)
        return Reading(_giants_doubted(reading.dice), reading.strays, trouble)

    def find_scale(self, image: Frame) -> float | None:
        """The large edge of the dice in the image, or None if there are none."""
        die_px = scale.find_scale(self._examiner, image)
        return die_px and max(die_px, MIN_DIE_PX)

    def find(
        self, image: Frame, die_px: float, within: tuple[int, int, int, int] | None = None
    ) -> list[Spot]:
        """Places worth examining, likeliest first. `within` is left, top, right and bottom."""
        left, top, right, bottom = (max(n, 0) for n in within or (0, 0, *image.shape[1::-1]))
        part = image[top:bottom, left:right]
        spots = self._spots(part, die_px, WORTH_A_LOOK) if part.size else []
        return [replace(spot, x=spot.x + left, y=spot.y + top) for spot in spots]

    def examine(
        self,
        image: Frame,
        spots: Sequence[Spot],
        symbol_face: int | None = None,
        flat: Flat | None = None,
    ) -> Reading:
        """Reads whatever lies at these spots, without judging the picture as a whole.

        `flat` tells how the floor lies. Without it, the camera is taken to be overhead.
        """
        seen = [each for each in self._seen(image, spots, symbol_face) if each.worth_a_question]
        return _reading(seen, spots, symbol_face, flat)

    def _spots(self, image: Frame, die_px: float, floor: float) -> list[Spot]:
        spots = self._examiner.networks.find(image, die_px, floor)
        # A ring or a shadow round a die can inflate it, so the expected size is tried as well.
        return spots + [replace(s, size=die_px) for s in spots if s.size > _INFLATED * die_px]

    def _find_all(self, image: Frame, die_px: float) -> list[Spot]:
        """One small die in a photo hints at others, so their size is searched too."""
        spots = self._spots(image, die_px, _WORTH_A_LOOK_IN_A_PHOTO)
        small = [s.size for s in spots if s.size < _SMALLER * die_px and s.score > _LIKELY]
        if small:
            spots += self.find(image, max(statistics.median(small), MIN_DIE_PX))
        return sorted(spots, key=lambda spot: -spot.score)

    def _seen(self, image: Frame, spots: Sequence[Spot], symbol_face: int | None) -> list[Finding]:
        if symbol_face not in (None, 1, 2, 3, 4, 5, 6):
            raise ValueError(f"a logo must count as a face from 1 to 6, not {symbol_face!r}")
        return self._examiner.examine(image, spots[:MAX_DICE], symbol_face)


def _without_specks(seen: list[Finding]) -> list[Finding]:
    """A faint but legible face is no speck if it is alone, or large, as a ringed 1 seems."""
    sizes = [finding.die.size for finding in seen if finding.is_die]
    large = _RINGED * statistics.median(sizes) if sizes else 0
    return [
        finding
        for finding in seen
        if finding.worth_a_question or (finding.die.size >= large and finding.found >= _FAINT)
    ]


def _giants_doubted(dice: tuple[Die, ...]) -> tuple[Die, ...]:
    """What is far larger than the other dice may be a dotted sticker."""
    limit = _GIANT * statistics.median_low([die.size for die in dice] or [0])
    return tuple(replace(d, doubt=d.doubt or Doubt.UNCLEAR) if d.size > limit else d for d in dice)


def _reading(
    seen: list[Finding], spots: Sequence[Spot], symbol_face: int | None, flat: Flat | None
) -> Reading:
    dice, strays = _apart(seen, flat)
    for index in cocked(dice, flat):
        if dice[index].doubt in (None, Doubt.UNCLEAR):
            dice[index] = replace(dice[index], doubt=Doubt.COCKED)
    for spot in spots[MAX_DICE:][:1]:
        strays.append(Die(1, spot.x, spot.y, spot.size, 0, 0, Doubt.UNCLEAR, chances=(1 / 7,) * 7))
    in_pips = sum(die.face == symbol_face and not die.symbol and not die.doubt for die in dice)
    if not symbol_face or in_pips >= _REFUTING:
        dice = [replace(d, doubt=d.doubt or Doubt.SYMBOL) if d.symbol else d for d in dice]
    if not symbol_face:
        strays += [die for die in dice if die.symbol]
        dice = [die for die in dice if not die.symbol]
    return Reading(tuple(sorted(dice, key=lambda die: (die.x, die.y))), tuple(strays))


def _apart(seen: list[Finding], flat: Flat | None) -> tuple[list[Die], list[Die]]:
    """The dice and the strays, with nothing counted twice. A die with two tops is cocked."""
    dice: list[Die] = []
    strays: list[Die] = []
    two_faced = set()
    for finding in sorted(seen, key=lambda each: -each.die.confidence * (1 + each.legible / 2)):
        die = finding.die
        if any(_coincide(die, other) for other in dice):
            continue
        twins = [n for n, other in enumerate(dice) if two_faces_of_one(die, other)]
        if twins:
            first = dice[twins[0]]
            if not is_a_side(die, first, flat):
                two_faced.add(twins[0])
            if is_a_side(first, die, flat) and finding.is_die:
                dice[twins[0]] = die
        elif finding.is_die:
            dice.append(die)
        else:
            strays.append(replace(die, doubt=Doubt.UNCLEAR))
    for index in two_faced:
        dice[index] = replace(dice[index], doubt=Doubt.COCKED)
    return dice, strays


def _coincide(one: Die, other: Die) -> bool:
    return math.hypot(one.x - other.x, one.y - other.y) < _SAME_DIE * max(one.size, other.size)
