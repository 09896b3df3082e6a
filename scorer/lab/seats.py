"""Who is at the table, and where."""

import math
from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class Sitter:
    """Somebody in their seat, and how their arm moves."""

    bearing: float  # radians from the tray's centre: 0 is the picture's right, pi / 2 its bottom
    who: int = 0  # which of the look's people they are
    left_handed: float = 0.0  # the chance that they reach in with the left hand
    sway: float = 0.0  # radians by which their arm's way in varies from one reach to the next
    pace: float = 38.0  # of their hand, in die edges a second
    pause: float = 0.5  # seconds for which their hand stays away between deeds
    strength: float = 1.0  # of their throws
    wall: complex = -1j  # the way to the wall along which they line up their keepers


class Seat(Enum):
    """The four sides of the tray."""

    NEAR = Sitter(math.pi / 2, 0)
    FAR = Sitter(-math.pi / 2, 1)
    LEFT = Sitter(math.pi, 2)
    RIGHT = Sitter(0.0, 3)


def round_the_table(count: int, first: float) -> list[Sitter]:
    """Evenly spaced, clockwise in the picture from that bearing."""
    return [Sitter(first + math.tau * who / count, who) for who in range(count)]
