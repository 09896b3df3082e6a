"""Reads the dice in one image, and says when it is unsure.

A coarse finder proposes places. At each, the face network names the face from several angles, and
a separate network locates the pips. A die is sure only when the two agree.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.arrays import Frame
from vision.read import examination, scale
from vision.read.examination import Finding
from vision.read.lean import cocked, floor_in_a_photo, is_a_side, two_faces_of_one
from vision.read.networks import WEIGHTS, Networks
from vision.read.reading import Die, Doubt, Flat, Reading, Spot
from vision.read.trouble import trouble_with

MIN_DIE_PX = 12
MAX_DICE = 120
WORTH_A_LOOK = 0.15
_LIKELY = 0.5
_SAME_DIE = 0.5  # die edges
_INFLATED = 1.2
_SMALLER = 0.76  # the finder loses dice that are much below the size it expects
_REFUTING = 3  # dice that show N in pips, which a set with a logo for N has not


class Reader:
    """Turns pictures into readings. Not thread-safe: give each thread its own."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._networks = Networks(weights)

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
        die_px = die_px or self.find_scale(image)
        spots = self._find_all(image, die_px) if die_px else []
        findings = self._look_again(image, _without_clutter(self._findings(image, spots)))
        flat = floor_in_a_photo(_sort_out(findings, None)[0])
        reading = _reading(findings, spots, symbol_face, flat)
        return replace(reading, trouble=trouble_with(image, reading, die_px))

    def find_scale(self, image: Frame) -> float | None:
        """The usual edge of the dice in the image, or None if there are none."""
        die_px = scale.find_scale(self._networks, image)
        return die_px and max(die_px, MIN_DIE_PX)

    def find(
        self, image: Frame, die_px: float, within: tuple[int, int, int, int] | None = None
    ) -> list[Spot]:
        """Places worth examining, likeliest first. `within` is left, top, right and bottom."""
        left, top, right, bottom = (max(n, 0) for n in within or (0, 0, *image.shape[1::-1]))
        part = image[top:bottom, left:right]
        spots = self._networks.find(part, die_px, WORTH_A_LOOK) if part.size else []
        # A ring or a shadow round a die can inflate it, so the expected size is tried as well.
        spots += [replace(spot, size=die_px) for spot in spots if spot.size > _INFLATED * die_px]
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
        return _reading(self._findings(image, spots), spots, symbol_face, flat)

    def _find_all(self, image: Frame, die_px: float) -> list[Spot]:
        """One small die in a photo hints at others, so their size is searched too."""
        spots = self.find(image, die_px)
        small = [s.size for s in spots if s.size < _SMALLER * die_px and s.score > _LIKELY]
        if small:
            spots += self.find(image, max(statistics.median(small), MIN_DIE_PX))
        return sorted(spots, key=lambda spot: -spot.score)

    def _findings(self, image: Frame, spots: Sequence[Spot]) -> list[Finding]:
        return examination.examine(self._networks, image, spots[:MAX_DICE])

    def _look_again(self, image: Frame, findings: list[Finding]) -> list[Finding]:
        """Tries harder on what is illegible. In video that is mostly fingers, and not worth it."""
        read = [finding.die for finding in findings if finding.legible or not finding.die.doubt]
        return [
            finding
            if any(_coincide(finding.die, die) for die in read)
            else examination.seen_alone(self._networks, image, finding)
            for finding in findings
        ]


def _without_clutter(findings: list[Finding]) -> list[Finding]:
    """Where no die is plain to read, the faint things may be the dice."""
    if not any(finding.legible for finding in findings):
        return findings
    return [finding for finding in findings if not finding.is_clutter]


def _reading(
    findings: list[Finding], spots: Sequence[Spot], symbol_face: int | None, flat: Flat | None
) -> Reading:
    if symbol_face not in (None, 1, 2, 3, 4, 5, 6):
        raise ValueError(f"a logo must count as a face from 1 to 6, not {symbol_face!r}")
    dice, strays = _sort_out(findings, flat)
    for spot in spots[MAX_DICE:][:1]:
        strays.append(Die(1, spot.x, spot.y, spot.size, 0, 0, Doubt.UNCLEAR, chances=(1 / 7,) * 7))
    if symbol_face:
        dice = _with_logos_as(symbol_face, dice)
    else:
        strays += [replace(d, doubt=d.doubt or Doubt.SYMBOL) for d in dice if d.symbol]
        dice = [die for die in dice if not die.symbol]
    return Reading(tuple(sorted(dice, key=lambda die: (die.x, die.y))), tuple(strays))


def _sort_out(findings: list[Finding], flat: Flat | None) -> tuple[list[Die], list[Die]]:
    """The dice and the strays, with nothing counted twice, and cocked dice named."""
    kept: list[Finding] = []
    strays: list[Die] = []
    two_faced = set()
    for finding in sorted(findings, key=lambda finding: -finding.merit):
        die = finding.die
        if any(_coincide(die, other.die) for other in kept):
            continue
        twins = [n for n, other in enumerate(kept) if two_faces_of_one(die, other.die)]
        if twins:
            first = kept[twins[0]]
            if not is_a_side(die, first.die, flat):
                two_faced.add(twins[0])
            if is_a_side(first.die, die, flat) and finding.likeness > 0.7 * first.likeness:
                kept[twins[0]] = finding
        elif finding.is_die:
            kept.append(finding)
        else:
            strays.append(replace(die, doubt=Doubt.UNCLEAR))
    dice = [finding.die for finding in kept]
    for index in two_faced.union(cocked(dice, flat)):
        if index in two_faced or dice[index].doubt in (None, Doubt.UNCLEAR):
            dice[index] = replace(dice[index], doubt=Doubt.COCKED)
    return dice, strays


def _with_logos_as(face: int, dice: list[Die]) -> list[Die]:
    in_pips = sum(die.face == face and not die.symbol and not die.doubt for die in dice)
    doubt = Doubt.SYMBOL if in_pips >= _REFUTING else None
    return [_logo_as(face, die, doubt) if die.symbol else die for die in dice]


def _logo_as(face: int, die: Die, doubt: Doubt | None) -> Die:
    chances = list(die.chances)
    chances[1], chances[face] = chances[face], chances[1]
    doubt = die.doubt or doubt
    return replace(die, face=face, runner_up=7 - face, doubt=doubt, chances=tuple(chances))


def _coincide(one: Die, other: Die) -> bool:
    return math.hypot(one.x - other.x, one.y - other.y) < _SAME_DIE * max(one.size, other.size)
