"""How a game is written down: format 4, shared by `Game`'s JSON, the box and its recordings.

The tags and field names here are the format. The game's own classes may be renamed freely.
Format 2 is the same without computer players and the marks that format2.py explains.
"""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from scorer.core import events, format2, moves
from scorer.core.computer import Computer, Level
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.events import Event
from scorer.core.history import History
from scorer.core.rules import KEYS, Rules, as_table, from_table

VERSION = 4
MAX_JSON_LENGTH = 4_000_000

Face = Annotated[int, Meta(ge=1, le=6)]
Faces = Annotated[tuple[Face, ...], Meta(min_length=1, max_length=6)]
Index = Annotated[int, Meta(ge=0)]
RuleValue = bool | int | str


class NewerRelease(InvalidInput):
    """Data that only a later release understands. It is not damage, and must be left alone."""

    def __init__(self, what: object) -> None:
        super().__init__(f"{what}: written by a newer release; upgrade farkle-scorer")


class _Event(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="is"):
    pass


class _Roll(_Event, frozen=True, tag="roll"):
    faces: Faces
    piggyback: bool = False


class _Keep(_Event, frozen=True, tag="keep"):
    faces: Faces


class _ImpliedKeep(_Event, frozen=True, tag="implied_keep"):
    faces: Faces


class _Bank(_Event, frozen=True, tag="bank"):
    faces: Faces


class _Forfeit(_Event, frozen=True, tag="forfeit"):
    farkle: bool
    format2: bool = False


class _Write(_Event, frozen=True, tag="turn"):
    points: int = 0
    farkle: bool = False


class _Skip(_Event, frozen=True, tag="skip"):
    pass


class _Again(_Event, frozen=True, tag="again"):
    pass


class _Join(_Event, frozen=True, tag="join"):
    name: str
    seat: Index | None = None


class _Leave(_Event, frozen=True, tag="leave"):
    name: str


class _Rename(_Event, frozen=True, tag="rename"):
    name: str
    to: str


class _Reassign(_Event, frozen=True, tag="reassign"):
    name: str


class _Reseat(_Event, frozen=True, tag="reseat"):
    name: str
    seat: Index


class _Retarget(_Event, frozen=True, tag="retarget"):
    target: int
    format2: bool = False


class _Automate(_Event, frozen=True, tag="computer"):
    name: str
    level: Level | None
    real_dice: bool = False


class _Adjust(_Event, frozen=True, tag="adjust"):
    name: str
    points: int
    turn: Index | None = None
    format2: bool = False


class _Correct(_Event, frozen=True, tag="correct"):
    turn: Index
    points: int
    farkle: bool = False
    format2: bool = False


class _FixDie(_Event, frozen=True, tag="fix_die"):
    wrong: Face
    right: Face


StoredEvent = (
    _Roll | _Keep | _ImpliedKeep | _Bank | _Forfeit | _Join | _Leave | _Rename | _Reassign
    | _Reseat | _Retarget | _Adjust | _Correct | _FixDie | _Automate | _Write | _Skip | _Again
)  # fmt: skip
# Each pair has the same fields in the same order.
_EVENTS: dict[Callable[..., StoredEvent], Callable[..., Event]] = {
    _Roll: events.Rolled,
    _Keep: events.Kept,
    _ImpliedKeep: events.KeepImplied,
    _Bank: events.Banked,
    _Forfeit: events.Forfeited,
    _Write: events.Written,
    _Skip: events.Skipped,
    _Again: events.Rethrown,
    _Join: events.Joined,
    _Leave: events.Left,
    _Rename: events.Renamed,
    _Reassign: events.Reassigned,
    _Reseat: events.Reseated,
    _Retarget: events.Retargeted,
    _Automate: events.Automated,
    _Adjust: events.Adjusted,
    _Correct: events.Corrected,
    _FixDie: events.DieFixed,
}
_STORED = {event: stored for stored, event in _EVENTS.items()}


class _Computer(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    level: Level
    real_dice: bool = False


class StoredGame(Struct, frozen=True, forbid_unknown_fields=True):
    """The players and rules that a game began with, and all that has happened since."""

    version: int
    players: tuple[str, ...]
    rules: dict[str, RuleValue]
    events: tuple[StoredEvent, ...] = ()
    undone: tuple[Annotated[tuple[StoredEvent, ...], Meta(min_length=1)], ...] = ()
    computers: tuple[_Computer, ...] = ()  # among the players that it began with


class _Versioned(Struct):
    version: int


@lru_cache(maxsize=4096)
def stored_event(event: Event) -> StoredEvent:
    return _STORED[type(event)](*dataclasses.astuple(event))


@lru_cache(maxsize=4096)
def restored_event(event: StoredEvent) -> Event:
    return _EVENTS[type(event)](*msgspec.structs.astuple(event))


def stored_game(history: History) -> StoredGame:
    first = history.states[0]
    return StoredGame(
        VERSION,
        tuple(player.name for player in first.players),
        as_table(first.rules),
        tuple(map(stored_event, history.events)),
        tuple(tuple(map(stored_event, step)) for step in history.undone),
        tuple(
            _Computer(player.name, player.computer.level, player.computer.real_dice)
            for player in first.players
            if player.computer
        ),
    )


def restored_game(game: StoredGame) -> History:
    """Plays the game through again, so a move that the rules forbid is refused."""
    if game.version > VERSION:
        raise NewerRelease("the game")
    computers = {seat.name: Computer(seat.level, seat.real_dice) for seat in game.computers}
    rules = restored_rules(game.rules)

    def restored(stored: tuple[StoredEvent, ...]) -> tuple[Event, ...]:
        happened = map(restored_event, stored)
        if game.version < 3:
            return tuple(format2.marked(event, rules) for event in happened)
        return tuple(happened)

    start = History((moves.seated(game.players, rules, computers),))
    try:
        played = start.replay(restored(game.events))
    except FarkleError as error:
        raise InvalidInput(f"the game holds an impossible move ({error})") from None
    undone = tuple(map(restored, game.undone))
    return dataclasses.replace(played, undone=undone) if undone else played


def restored_rules(table: dict[str, Any]) -> Rules:
    if unknown := table.keys() - KEYS:
        raise NewerRelease(f"the rule {min(unknown)!r}")
    return _rules(tuple(table.items()))


@lru_cache(maxsize=32)
def _rules(items: tuple[tuple[str, RuleValue], ...]) -> Rules:
    return from_table(dict(items))


@contextmanager
def checking(what: object) -> Iterator[None]:
    """Turns msgspec's refusals into ours. A field or tag that is unknown means a newer release."""
    try:
        yield
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause = str(error)  # msgspec tells its refusals apart in no other way
        if "unknown field" in cause or (cause.startswith("Invalid value") and ".is`" in cause):
            raise NewerRelease(what) from None
        raise InvalidInput(f"{what}: {cause}") from None


def to_json(history: History) -> str:
    return msgspec.json.encode(stored_game(history)).decode()


def from_json(text: str | bytes) -> History:
    if len(text) > MAX_JSON_LENGTH:
        raise InvalidInput(f"the saved game is over the limit of {MAX_JSON_LENGTH:,} characters")
    with checking("the saved game"):
        text = (text.decode() if isinstance(text, bytes) else text).removeprefix("\ufeff")
        if msgspec.json.decode(text, type=_Versioned).version > VERSION:
            raise NewerRelease("the saved game")
        return restored_game(msgspec.json.decode(text, type=StoredGame))
