"""How a game is written down, in `Game`'s JSON, the box's file and its recordings.

This is today's format alone. `upgrade` brings older ones to it.
"""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from scorer.core import moves
from scorer.core.computer import Computer, Level
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.events import Event, KeepImplied
from scorer.core.history import History
from scorer.core.rules import KEYS, Rules, as_table, from_table

VERSION = 4

RuleValue = bool | int | str
StoredEvent = Event | KeepImplied


class NewerRelease(InvalidInput):
    """Data that only a later release understands. It is not damage, and must be left alone."""

    def __init__(self, what: object) -> None:
        super().__init__(f"{what}: written by a newer release; upgrade farkle-scorer")


class Versioned(Struct):
    """All that may be read of a stored object until its version is known."""

    version: int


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


def stored_game(history: History) -> StoredGame:
    first = history.states[0]
    return StoredGame(
        VERSION,
        tuple(player.name for player in first.players),
        as_table(first.rules),
        history.events,
        history.undone,
        tuple(
            _Computer(player.name, player.computer.level, player.computer.real_dice)
            for player in first.players
            if player.computer
        ),
    )


def restored_game(game: StoredGame) -> History:
    """Plays the game through again, so a move that the rules forbid is refused."""
    start = opening(game)
    try:
        played = start.replay(game.events)
    except FarkleError as error:
        raise impossible(error) from None
    return dataclasses.replace(played, undone=game.undone)


def impossible(error: FarkleError) -> InvalidInput:
    return InvalidInput(f"the game holds an impossible move ({error})")


def opening(game: StoredGame) -> History:
    computers = {seat.name: Computer(seat.level, seat.real_dice) for seat in game.computers}
    return History((moves.seated(game.players, restored_rules(game.rules), computers),))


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
