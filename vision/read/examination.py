"""Decides what lies at a spot. Whether a die is sure follows from its chances."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.arrays import Array, Frame
from vision.read import inputs
from vision.read.inputs import LOGO, Condition
from vision.read.networks import CloseLook, Networks
from vision.read.odds import Evidence, load_odds
from vision.read.reading import Die, Doubt, Spot

# The chance of a face, if it is a die at all, at which it is scored without asking.
SURE_FACE = 0.9
SURE_UNCOUNTED = 0.97  # where the pips that were counted do not spell it
SURE_DIE = 0.8  # the chance of a die that is needed too
# The chance of a die at which a thing is worth a question, and at which it is counted as a die.
# A legible face needs far less, as it may be on a kind of die that training never showed;
# but any speck makes a 1.
STRAY, STRAY_IF_ONE_PIP, STRAY_IF_LEGIBLE = 0.4, 0.09, 0.015
STRAY_IF_FOUND, PLAINLY_FOUND = 0.1, 0.45  # glare and shadow fool the finder less than a close look
IS_DIE, IS_DIE_IF_LEGIBLE = 0.8, 0.45
IS_COVERED = 0.4
IS_STACKED = 0.38

_SETTLED = 0.995  # a glance this certain needs no second look
_DISMISSED = 0.98  # nor does one with this chance of no die
_MAYBE_STACKED = 0.3
_LEGIBLE = 0.8
_TURNS = [inputs.turn(0.8, True), inputs.turn(2.7), inputs.turn(4.3, True)]


@dataclass(frozen=True)
class Finding:
    """What one spot would be as a die, before its neighbours are considered."""

    die: Die
    legible: bool  # its face is likely, and the pips that were counted spell it
    found: float  # the finder's score

    @property
    def likeness(self) -> float:
        return 1 - self.die.chances[0]

    @property
    def is_die(self) -> bool:
        return self.likeness >= (IS_DIE_IF_LEGIBLE if self.legible else IS_DIE)

    @property
    def worth_a_question(self) -> bool:
        if not self.legible:
            return self.likeness >= (STRAY_IF_FOUND if self.found >= PLAINLY_FOUND else STRAY)
        return self.likeness >= (STRAY_IF_ONE_PIP if self.die.face == 1 else STRAY_IF_LEGIBLE)


class Examiner:
    """Not thread-safe: give each thread its own."""

    def __init__(self, weights: Path) -> None:
        self.networks = Networks(weights)
        self._at_a_glance, self._thoroughly = load_odds(weights)

    def examine(
        self,
        image: Frame,
        spots: Sequence[Spot],
        symbol_face: int | None = None,
        thorough: bool = True,
    ) -> list[Finding]:
        """Glances at every spot and then, if thorough, studies the doubtful."""
        weighed, doubtful = [], []
        for evidence in glance(self.networks, image, spots):
            chances = self._at_a_glance.chances(evidence)
            if thorough and needs_study(evidence, chances):
                doubtful.append(evidence)
            else:
                weighed.append((evidence, chances))
        for evidence in study(self.networks, image, doubtful):
            weighed.append((evidence, self._thoroughly.chances(evidence)))
        findings = (_judge(*each, symbol_face, image.shape) for each in weighed)
        return [finding for finding in findings if finding.legible or finding.worth_a_question]


def glance(networks: Networks, image: Frame, spots: Sequence[Spot]) -> list[Evidence]:
    return [Evidence(look, count) for look, count in networks.glance(image, spots)]


def needs_study(glanced: Evidence, chances: Array) -> bool:
    """Whether more looks could change the verdict."""
    _, _, covered, stacked = glanced.look.conditions
    in_the_open = covered < IS_COVERED / 4 and stacked < _MAYBE_STACKED
    counted = chances[1:].argmax() == glanced.count.spelled
    settled = in_the_open and counted and chances.max() >= _SETTLED
    return bool(chances[0] < _DISMISSED and not settled)


def study(networks: Networks, image: Frame, glanced: Sequence[Evidence]) -> list[Evidence]:
    """Looks from three more angles, and counts the pips again from the die's true middle."""
    views = [(each.look.spot, turned) for each in glanced for turned in _TURNS]
    more = iter(networks.look(image, views))
    looks = [_mean([each.look, *(next(more) for _ in _TURNS)]) for each in glanced]
    counts = networks.count(image, [look.spot for look in looks])
    return [Evidence(look, count) for look, count in zip(looks, counts, strict=True)]


def _judge(
    evidence: Evidence, weighed: Array, symbol_face: int | None, shape: tuple[int, ...]
) -> Finding:
    none, *pips, logo = weighed.tolist()
    symbol = logo > max(pips)
    # Until the players say what a logo counts as, it may be any face.
    shares = [n == symbol_face if symbol_face else 1 / LOGO for n in range(1, 7)]
    chances = (none, *(chance + logo * share for chance, share in zip(pips, shares, strict=True)))
    face, runner_up, *_ = sorted(range(1, 7), key=lambda n: -chances[n])
    confidence = chances[face]
    if symbol and not symbol_face:
        face, runner_up, confidence = 1, 6, logo  # the faces that logos usually replace
    counted = evidence.count.spelled == (LOGO if symbol else face - 1)
    if_a_die, look = confidence / (sum(pips) + logo), evidence.look
    sure = 1 - none >= SURE_DIE and if_a_die >= (SURE_FACE if counted else SURE_UNCOUNTED)
    doubt = _obstruction(look.conditions, look.spot, shape) or (None if sure else Doubt.UNCLEAR)
    at, tilt = look.spot, (float(look.tilt[0]), float(look.tilt[1]))
    die = Die(face, at.x, at.y, at.size, confidence, runner_up, doubt, symbol, tilt, chances)
    return Finding(die, counted and not symbol and if_a_die >= _LEGIBLE, at.score)


def _obstruction(conditions: Array, at: Spot, shape: tuple[int, ...]) -> Doubt | None:
    to_edge = min(at.x, at.y, shape[1] - 1 - at.x, shape[0] - 1 - at.y) / at.size
    covered = conditions[Condition.COVERED] > IS_COVERED * (1 - conditions[Condition.NOT_A_DIE])
    if to_edge < (0.6 if covered else 0.3):
        return Doubt.CUT
    if conditions[Condition.STACKED] > IS_STACKED:
        return Doubt.STACKED
    return Doubt.COVERED if covered else None


def _mean(looks: Sequence[CloseLook]) -> CloseLook:
    columns = zip(*((k.spot.x, k.spot.y, k.spot.size, k.spot.score) for k in looks), strict=True)
    return CloseLook(
        Spot(*map(statistics.fmean, columns)),
        np.mean([look.faces for look in looks], axis=0),
        np.mean([look.conditions for look in looks], axis=0),
        np.mean([look.tilt for look in looks], axis=0),
    )
