"""Weighs what the three networks say of a spot into chances.

There are two logistic regressions: which face it would be, and whether it is a die at all. Training
fits their coefficients on rendered scenes, once for a glance and once for a thorough look.
"""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.arrays import Array
from vision.read.inputs import LOGO, Condition
from vision.read.networks import CloseLook, softmax
from vision.read.pips import Count

FILE = "odds.json"
_SLIGHTEST = 1e-4  # no network is believed beyond this
_FOUND = 0.8  # nor the finder beyond this: a caller that supplies its own spots scores them 1
_EACH = np.eye(LOGO + 1)


@dataclass(frozen=True)
class Evidence:
    """The face network's look at a spot, which holds the finder's score, and the pips counted."""

    look: CloseLook
    count: Count

    def for_faces(self) -> Array:
        """A row for each face, and one for a logo."""
        seen, counted = np.log(self.look.faces + _SLIGHTEST), np.log(self.count.chances + 0.002)
        return np.array([seen, counted, _EACH[self.count.spelled], _EACH[0], _EACH[LOGO]]).T

    def for_a_die(self, faces: Array) -> Array:
        """`faces` are the chances of each face, if it is a die."""
        found = min(self.look.spot.score, _FOUND)
        none = self.look.conditions[Condition.NOT_A_DIE]
        pattern = faces[self.count.spelled] if 0 < self.count.spelled < LOGO else 0
        plain = math.log(faces.max())
        return np.array([1, _logit(found), -_logit(none), plain, pattern, faces[0], faces[LOGO]])


@dataclass(frozen=True)
class Odds:
    """The coefficients of the two regressions."""

    face: list[float]
    die: list[float]

    def chances(self, evidence: Evidence) -> Array:
        """Of no die, of 1 to 6, and of a logo."""
        faces = softmax(evidence.for_faces() @ self.face)
        none = 1 / (1 + math.exp(evidence.for_a_die(faces) @ self.die))
        return np.append(none, faces * (1 - none))


def load_odds(folder: Path) -> tuple[Odds, Odds]:
    """For a glance, and for a thorough look."""
    stored = json.loads((folder / FILE).read_bytes())
    return Odds(**stored["glance"]), Odds(**stored["thorough"])


def _logit(chance: float) -> float:
    return math.log((chance + _SLIGHTEST) / (1 - chance + _SLIGHTEST))
