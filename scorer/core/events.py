"""What can happen in a game. An event names players as they were called at that moment."""

import itertools
from dataclasses import dataclass

from scorer.core import parsing
from scorer.core.computer import Level
from scorer.core.parsing import Faces

_ROLLS = frozenset(
    roll
    for count in range(1, 7)
    for roll in itertools.combinations_with_replacement(range(1, 7), count)
)


@dataclass(frozen=True)
class Rolled:
    faces: Faces
    piggyback: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.faces, tuple) or self.faces not in _ROLLS:
            object.__setattr__(self, "faces", parsing.faces(self.faces))


@dataclass(frozen=True)
class Kept:
    faces: Faces


@dataclass(frozen=True)
class KeepImplied(Kept):
    """Nobody chose it: it follows from how many dice were rolled next, and is undone with them."""


@dataclass(frozen=True)
class Banked:
    faces: Faces  # the last keep


@dataclass(frozen=True)
class Forfeited:
    """The turn ends with nothing: a farkle that nobody read, or too little to bank."""

    farkle: bool
    format2: bool = False  # see format2.py


@dataclass(frozen=True)
class Written:
    """The whole turn, as a pencil would write it. It takes the place of any rolls so far."""

    points: int = 0
    farkle: bool = False


@dataclass(frozen=True)
class Skipped:
    """The player misses this turn. It is no farkle."""


@dataclass(frozen=True)
class Rethrown:
    """The last roll did not count. Its player throws those dice again, on the keep before it."""


@dataclass(frozen=True)
class DieFixed:
    """A die was misread, in the roll on the table or in the one that has just ended a turn."""

    wrong: int
    right: int


@dataclass(frozen=True)
class Corrected:
    """A finished turn is scored anew, and the game stands as it would have from there."""

    turn: int  # counted from 0
    points: int
    farkle: bool = False
    format2: bool = False  # see format2.py


@dataclass(frozen=True)
class Adjusted:
    """Points are added to a score as it stands now."""

    name: str
    points: int
    turn: int | None = None  # only in games stored in format 1: the turn that they are shown on
    format2: bool = False  # see format2.py


@dataclass(frozen=True)
class Joined:
    name: str
    seat: int | None = None  # counted from 0; None for the last


@dataclass(frozen=True)
class Left:
    name: str


@dataclass(frozen=True)
class Renamed:
    name: str
    to: str


@dataclass(frozen=True)
class Reseated:
    name: str
    seat: int  # where they end up, counted from 0


@dataclass(frozen=True)
class Reassigned:
    """It is this player's turn."""

    name: str


@dataclass(frozen=True)
class Retargeted:
    target: int
    format2: bool = False  # see format2.py


@dataclass(frozen=True)
class Automated:
    """From now on a computer plays this seat or, with no level, a person does."""

    name: str
    level: Level | None
    real_dice: bool = False


Move = Rolled | Kept | Banked | Forfeited | Written | Skipped
Change = Adjusted | Joined | Left | Renamed | Reseated | Reassigned | Retargeted | Automated
Rewrite = DieFixed | Rethrown | Corrected
Event = Move | Change | Rewrite
