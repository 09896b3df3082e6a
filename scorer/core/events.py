"""What can happen in a game. An event names players as they were called at that moment.

The tags and the names of the fields are the stored format. The classes may be renamed freely.
"""

import itertools
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from scorer.core import parsing
from scorer.core.computer import Level

Face = Annotated[int, Meta(ge=1, le=6)]
Faces = Annotated[tuple[Face, ...], Meta(min_length=1, max_length=6)]
Index = Annotated[int, Meta(ge=0)]  # turns and seats are counted from 0

_ROLLS = frozenset(
    roll
    for count in range(1, 7)
    for roll in itertools.combinations_with_replacement(range(1, 7), count)
)


class _Event(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="is"):
    pass


class Rolled(_Event, frozen=True, tag="roll"):
    faces: Faces
    piggyback: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.faces, tuple) or self.faces not in _ROLLS:
            force_setattr(self, "faces", parsing.faces(self.faces))


class Kept(_Event, frozen=True, tag="keep"):
    faces: Faces


class KeepImplied(Kept, frozen=True, tag="implied_keep"):
    """Nobody chose it: it follows from how many dice were rolled next, and is undone with them."""


class Banked(_Event, frozen=True, tag="bank"):
    faces: Faces  # the last keep


class Forfeited(_Event, frozen=True, tag="forfeit"):
    """The turn ends with nothing: a farkle that nobody read, or too little to bank."""

    farkle: bool
    all_dice: bool = False  # known to have been thrown, though a piggyback was on offer


class Written(_Event, frozen=True, tag="turn"):
    """The whole turn, as a pencil would write it. It takes the place of any rolls so far."""

    points: int = 0
    farkle: bool = False


class Skipped(_Event, frozen=True, tag="skip"):
    """The player misses this turn. It is no farkle."""


class Rethrown(_Event, frozen=True, tag="again"):
    """The last roll did not count. Its player throws those dice again, on the keep before it."""


class DieFixed(_Event, frozen=True, tag="fix_die"):
    """A die was misread, in the roll on the table or in the one that has just ended a turn."""

    wrong: Face
    right: Face


class Corrected(_Event, frozen=True, tag="correct"):
    """A finished turn is scored anew, and the game stands as it would have from there."""

    turn: Index
    points: int
    farkle: bool = False


class Adjusted(_Event, frozen=True, tag="adjust"):
    """Points are added to a score as it stands now."""

    name: str
    points: int
    turn: Index | None = None  # the turn that they are shown on, if not on a line of their own


class Joined(_Event, frozen=True, tag="join"):
    name: str
    seat: Index | None = None  # None for the last


class Left(_Event, frozen=True, tag="leave"):
    name: str


class Renamed(_Event, frozen=True, tag="rename"):
    name: str
    to: str


class Reseated(_Event, frozen=True, tag="reseat"):
    name: str
    seat: Index  # where they end up


class Reassigned(_Event, frozen=True, tag="reassign"):
    """It is this player's turn."""

    name: str


class Retargeted(_Event, frozen=True, tag="retarget"):
    target: int


class Automated(_Event, frozen=True, tag="computer"):
    """From now on a computer plays this seat or, with no level, a person does."""

    name: str
    level: Level | None
    real_dice: bool = False


class Ruled(_Event, frozen=True, tag="ruling"):
    """How the game stands, whatever the rules make of the scores. A later correction ends it."""

    player: Index  # the id of whoever is to move
    winner: Index | None = None
    last_turns: tuple[Index, ...] | None = None  # in the final round: who has yet to play
    finalists: tuple[Index, ...] = ()  # who has left, but was there when it should have ended


Move = Rolled | Kept | Banked | Forfeited | Written | Skipped
Change = Adjusted | Joined | Left | Renamed | Reseated | Reassigned | Retargeted | Automated | Ruled
Rewrite = DieFixed | Rethrown | Corrected
Event = Move | Change | Rewrite
