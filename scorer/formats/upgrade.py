"""The one door for games in any released format. What comes out is in today's."""

import zlib
from typing import Any

import msgspec
from msgspec import Struct, convert, structs

from scorer.core.errors import FarkleError
from scorer.formats import format1, format1_table, format2, notation
from scorer.formats.codec import StoredPlay
from scorer.formats.notation import VERSION, NewerRelease, StoredGame, Versioned
from scorer.formats.pending import StoredTable


class _Events(Struct):
    events: tuple[dict[str, Any], ...] = ()
    undone: tuple[list[dict[str, Any]], ...] = ()


class _Play(Struct, forbid_unknown_fields=True):
    game: dict[str, Any]
    table: dict[str, Any] = {}
    seed: int | None = None


def game(values: dict[str, Any]) -> StoredGame:
    """From the JSON values of a game in format 2 or later."""
    version = convert(values, Versioned).version
    if version > VERSION:
        raise NewerRelease("the saved game")
    if version == VERSION:
        return convert(values, StoredGame)
    # Format 3 marked the events that it had taken over from format 2.
    was = convert(values, _Events)
    olds = [version < 3 or event.get("format2") is True for event in was.events]
    undone = [list(map(_unmarked, step)) for step in was.undone]
    plain = {"version": VERSION, "events": list(map(_unmarked, was.events)), "undone": undone}
    stored = convert(values | plain, StoredGame)
    if not any(olds):
        return stored
    start, dated = notation.opening(stored), list(map(format2.Dated, stored.events, olds))
    try:
        return structs.replace(stored, events=format2.as_plain_events(start, dated))
    except FarkleError as error:
        raise notation.impossible(error) from None


def play(values: object) -> StoredPlay:
    """From the `game`, `table` and `seed` of format 2 or later. Format 2 had no seed."""
    was = convert(values, _Play)
    stored, table = game(was.game), convert(was.table, StoredTable)
    return StoredPlay(stored, table, _seed(stored) if was.seed is None else was.seed)


def play_in_format_1(values: object, with_table: bool = True) -> StoredPlay:
    """Format 1 kept the table's state among the game's keys. Reading it plays the game through."""
    keys = convert(values, dict[str, Any])
    stored, table = game(format1.in_format_2(keys)), StoredTable()
    if with_table:
        history = notation.restored_game(stored)
        table = format1_table.remembered(keys.get("situation"), keys.get("question"), history)
    return StoredPlay(stored, table, _seed(stored))


def _unmarked(event: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in event.items() if key != "format2"}


def _seed(stored: StoredGame) -> int:
    return zlib.crc32(msgspec.json.encode(stored))
