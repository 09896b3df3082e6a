"""Decides what lies at a spot, from two witnesses: the face network and the pip network."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array, Frame
from vision.read import inputs, pips
from vision.read.inputs import LOGO, Condition
from vision.read.networks import CloseLook, Networks
from vision.read.reading import Die, Doubt, Spot

# Thresholds: `python -m benchmarks.rendered` shows their effect on rendered validation scenes.
DIE_LIKE = 0.3
IS_DIE = 0.6
IS_DIE_BY_LITTLE = 0.78  # when it shows one pip, or its face is a guess
SURE_DIE = 0.55
SURE_FACE = 0.75  # with the pips agreeing, errors only become commoner below 0.7
SURE_MARK = 0.85  # for a 1 or a logo, which a blot can pass for, and where pips say little
IS_COVERED = 0.4
IS_STACKED = 0.65  # stacks are over-represented in training
SETTLED = 0.98  # a first look this certain, with the pips agreeing, needs no second

_STRAY = 0.35  # anything less like a die is not worth a question
_CLUTTER = 0.55  # nor is anything below this with no face to read, among plain dice
_PIPS_VOTE = 0.3
_AGAINST_LOGO = 0.6
_PLAIN_LOGO = 0.93
_PLAIN_ALONE = 0.8
_ONE_PIP_FEWER = 0.1
_MAYBE_LOGO = 0.1
_LIKE_A_WASHER = 0.25  # the chance of no die at which a 1 is in doubt
_GUESS = 0.5  # a face less likely than this
_TURNS = [inputs.turn(0.8, True), inputs.turn(2.7), inputs.turn(4.3, True)]


@dataclass(frozen=True)
class Finding:
    """What one spot would be as a die, before its neighbours are considered."""

    die: Die
    likeness: float  # to a die, from 0 to 1
    corroborated: bool  # the two witnesses name the same face
    shows_pips: bool = False  # the face is likelier than not, and some count of its pips agreed

    @property
    def merit(self) -> float:
        """Decides between findings that are the same thing."""
        return self.likeness * self.die.confidence * (1.5 if self.legible else 1)

    @property
    def is_die(self) -> bool:
        """A face that is plain to read says more than the die's outline does."""
        if self.legible:
            return self.likeness >= DIE_LIKE
        lone_pip = self.die.face == 1 and not self.die.symbol
        little = lone_pip or self.die.confidence < _GUESS
        return self.likeness >= (IS_DIE_BY_LITTLE if little else IS_DIE)

    @property
    def legible(self) -> bool:
        return self.corroborated and not self.die.symbol and _confident(self.die)

    @property
    def worth_a_question(self) -> bool:
        return self.likeness >= _STRAY or (self.shows_pips and self.die.confidence >= SURE_FACE)

    @property
    def is_clutter(self) -> bool:
        plain_logo = self.die.symbol and self.die.confidence > _PLAIN_LOGO
        return self.likeness < _CLUTTER and not (self.shows_pips or plain_logo)


def examine(
    networks: Networks, image: Frame, spots: Sequence[Spot], thorough: bool = True
) -> list[Finding]:
    """Looks at every spot once and then, if thorough, at the doubtful from three more angles."""
    findings, doubtful = [], []
    for look, points in networks.glance(image, spots):
        if _likeness(look) < DIE_LIKE / 2:
            continue
        finding = _judge(look, [_spelled(points)], image)
        if thorough and not (finding.corroborated and _settled(look)):
            doubtful.append((look, _spelled(points)))
        else:
            findings.append(finding)

    more = iter(networks.look(image, [(k.spot, turned) for k, _ in doubtful for turned in _TURNS]))
    means = [(_mean([look, *(next(more) for _ in _TURNS)]), first) for look, first in doubtful]
    seen = networks.pips(image, [look.spot for look, _ in means])
    for (look, first), points in zip(means, seen, strict=True):
        findings.append(_judge(look, [first, _spelled(points)], image))
    return [finding for finding in findings if finding.worth_a_question]


def seen_alone(networks: Networks, image: Frame, finding: Finding) -> Finding:
    """A busy floor can drown a plain face. A face that is read without it stays in doubt."""
    die = finding.die
    spot = Spot(die.x, die.y, die.size, 1)
    for _ in range(2):  # each look finds the middle better
        spot = networks.look(image, [(spot, inputs.turn(0))], alone=True)[0].spot
    look = _mean(networks.look(image, [(spot, turned) for turned in _TURNS], alone=True))
    (points,) = networks.pips(image, [look.spot], alone=True)
    second = _judge(look, [_spelled(points)], image)
    if not second.legible or second.likeness <= _PLAIN_ALONE:
        return finding
    doubted = replace(second.die, doubt=die.doubt or Doubt.UNCLEAR)
    return replace(finding, die=doubted, corroborated=True)


def _spelled(points: Array) -> int:
    """The index of the face whose pattern the pips form, or LOGO if they form none."""
    return (
        len(points) - 1 if len(points) in pips.LAYOUT and pips.fits(points, len(points)) else LOGO
    )


def _judge(look: CloseLook, witnesses: list[int], image: Frame) -> Finding:
    """Every count of the pips has a vote, but only the last and best can make a die sure."""
    votes, witness = look.faces.copy(), witnesses[-1]
    for spelled in witnesses:
        # The blobs of a bold logo can fall into a pattern by chance.
        if spelled != LOGO and look.faces[spelled] > look.faces[LOGO] * _AGAINST_LOGO:
            votes[spelled] += _PIPS_VOTE
    best = int(votes.argmax())
    if witness == 0 and look.faces[LOGO] > _PLAIN_LOGO:  # the middle of a word passes for a pip
        witness = LOGO
    runner_up, face = (int(index) + 1 for index in votes[:LOGO].argsort()[-2:])
    if best == LOGO:
        face, runner_up = 1, 6  # the faces that logos usually replace
    confidence, likeness, at = float(look.faces[best]), _likeness(look), look.spot
    doubt = _obstruction(look.conditions, at, image.shape)
    tilt = float(look.tilt[0]), float(look.tilt[1])
    die = Die(face, at.x, at.y, at.size, confidence, runner_up, doubt, best == LOGO, tilt)
    die = replace(die, chances=_chances(look, witnesses))
    printed = best != LOGO and _may_be_print(look, face, image)
    washer = best == 0 and look.conditions[Condition.NOT_A_DIE] > _LIKE_A_WASHER
    faint = likeness < SURE_DIE or washer
    disputed = witness != best or (witnesses[0] != best and confidence < SURE_MARK)
    if not doubt and (disputed or not _confident(die) or faint or printed):
        die = replace(die, doubt=Doubt.UNCLEAR)
    shows_pips = best != LOGO and best in witnesses and confidence > _GUESS
    return Finding(die, likeness, witness == best, shows_pips)


def _chances(look: CloseLook, witnesses: list[int]) -> tuple[float, ...]:
    """Each count of the pips multiplies the odds of its face. A logo is taken for a 1."""
    likeness = min(_likeness(look), 0.99)
    odds = np.append(1 - likeness, likeness * (look.faces + 1e-4))
    for spelled in witnesses:
        odds[1 + spelled] *= 1 if spelled == LOGO else 6
    odds[1] += odds[-1]
    return tuple((odds[:-1] / odds[:-1].sum()).tolist())


def _may_be_print(look: CloseLook, face: int, image: Frame) -> bool:
    """Both witnesses can take a monogram in a 2 for a third pip, or a numeral's loop for a 1."""
    if look.faces[LOGO] > _MAYBE_LOGO or (face == 3 and look.faces[1] > _ONE_PIP_FEWER):
        return True
    at = look.spot
    return face == 1 and pips.is_a_glyph(
        inputs.close_up(image, at.x, at.y, at.size, inputs.turn(0))
    )


def _confident(die: Die) -> bool:
    return die.confidence >= (SURE_MARK if die.face == 1 else SURE_FACE)


def _settled(look: CloseLook) -> bool:
    """Whether more looks could not change the verdict."""
    none, _, covered, stacked = look.conditions
    in_the_open = none + covered < IS_COVERED / 4 and stacked < IS_STACKED * 2 / 3
    return bool(in_the_open and look.faces.max() >= SETTLED)


def _likeness(look: CloseLook) -> float:
    """The finder sees the surroundings and the face network the detail: both get a say."""
    in_detail = max(1 - look.conditions[Condition.NOT_A_DIE], 0.0)
    return math.sqrt(min(look.spot.score / 0.8, 1) * in_detail)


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
