"""Finds how big the dice are in a picture that comes with no such hint."""

import math

import numpy as np

from vision.arrays import Frame
from vision.read import inputs
from vision.read.examination import Examiner, Finding
from vision.read.reading import Spot

_STEP = 1.6  # the finder copes with dice this much larger or smaller than it expects
_SMALLEST_PX = 18.0
_LONGEST_SIDE = 1100  # the most pixels the finder takes along one side
_PLACES = 6  # looked at for each size
_ALIKE = 0.35  # sizes whose logarithms differ by less belong to one set of dice
_GIANT = 0.4  # of the picture. Such a die may be a tray, with dice for its pips.
_CONVINCING = 0.75


def find_scale(examiner: Examiner, image: Frame) -> float | None:
    """Tries sizes from large to small, which is from cheap to dear, until it sees dice."""
    smallest = max(_SMALLEST_PX, max(image.shape) * inputs.FINDER_DIE_PX / _LONGEST_SIDE)
    die_px = min(image.shape[:2]) / _STEP
    findings: list[Finding] = []
    proposed: list[Spot] = []
    size = None
    while die_px >= smallest:
        spots = examiner.networks.find(image, die_px, 0.3)[:_PLACES]
        proposed += spots
        seen = examiner.examine(image, spots, thorough=False)
        findings += [finding for finding in seen if finding.worth_a_question]
        if findings:
            # What is only like a die sets the size too, or the picture would be surely empty.
            size, evidence = _commonest_size([f for f in findings if f.is_die] or findings)
            giant = size > _GIANT * min(image.shape[:2])
            if evidence > _CONVINCING and die_px < size * math.sqrt(_STEP) and not giant:
                break
        die_px /= _STEP
    if proposed and not size:  # a glance can miss what a thorough look finds
        return max(proposed, key=lambda spot: spot.score).size
    return size


def _commonest_size(findings: list[Finding]) -> tuple[float, float]:
    """The size with the most evidence, and how much that is."""
    sizes = np.log([finding.die.size for finding in findings])
    weights = np.array([_evidence(finding) for finding in findings])
    alike = np.abs(sizes[:, None] - sizes) < _ALIKE
    group = alike[(alike @ weights).argmax()]
    return math.exp(np.average(sizes[group], weights=weights[group])), weights[group].sum()


def _evidence(finding: Finding) -> float:
    """A glint in a pip passes for a 1, and many a thing for a logo: more pips say more."""
    die = finding.die
    plain = die.face > 1 and finding.legible
    return finding.likeness**4 * (1 if plain else 0.15) * (0.5 if die.doubt else 1)
