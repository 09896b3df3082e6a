"""Reads format 1, that of release 0.1, from its database and from its recordings."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import msgspec

from scorer.core.errors import InvalidInput
from scorer.core.history import History
from scorer.core.rules import KEYS, as_table, from_table
from scorer.formats import notation, pending
from scorer.formats.codec import StoredPlay
from scorer.formats.format1_table import remembered
from scorer.formats.notation import NewerRelease, StoredEvent, StoredGame
from scorer.store.games.database import GameOutline, Row, noticing_damage

TABLES = (
    "CREATE TABLE games (id INTEGER PRIMARY KEY, started, start, at_table, scores, winner)",
    "CREATE TABLE events (game, number, event, PRIMARY KEY (game, number)) WITHOUT ROWID",
)
_BECOMES = 2  # the format that these games are put into; they are read on from there
_RULES_WRITTEN = 28
_EVENTS = {  # for each event, its tag in format 2 and the fields that were always written
    "Rolled": ("roll", {"faces", "piggyback"}),
    "Kept": ("keep", {"faces"}),
    "Banked": ("bank", {"faces"}),
    "Forfeited": ("forfeit", {"farkle"}),
    "Joined": ("join", {"name"}),
    "Left": ("leave", {"name"}),
    "Renamed": ("rename", {"name", "to"}),
    "Reassigned": ("reassign", {"name"}),
    "Adjusted": ("adjust", {"name", "points", "turn"}),
}


def recorded_play(game: Any) -> StoredPlay:
    """From the `game` of a `recording.json`."""
    with _garbage_refused():
        stored = _game(game, tuple(map(_event, game.get("events", []))))
        return StoredPlay(stored, _table(game, notation.restored_game(stored)))


def game_ids(database: sqlite3.Connection) -> Iterator[int]:
    with noticing_damage():
        for (game_id,) in database.execute("SELECT rowid FROM games"):
            yield game_id


def converted_row(database: sqlite3.Connection, game_id: int, in_haste: bool) -> Row:
    """Plays the game through, and checks it against the scores and winner that it had.

    In haste a finished game is not played through. It is then checked whenever it is opened.
    """
    with noticing_damage(), _garbage_refused():
        started, start, at_table, scores, winner = database.execute(
            "SELECT started, start, at_table, scores, winner FROM games WHERE id = ?", (game_id,)
        ).fetchone()
        rows = database.execute(
            "SELECT event FROM events WHERE game = ? ORDER BY number", (game_id,)
        ).fetchall()  # a half-read cursor keeps the file open, which on Windows locks it
        game = json.loads(start) | json.loads(at_table)
        stored = _game(game, tuple(_event_in(text) for (text,) in rows))
        known = {
            "started": started,
            "scores": json.loads(scores),
            "winner": winner and winner.decode(),
            "played": bool(stored.events),
            "rules": stored.rules["name"],
        }
        outline, table = msgspec.convert(known, GameOutline), pending.StoredTable()
        if not (in_haste and outline.winner):
            history = notation.restored_game(stored)
            outline.check_against(history)
            outline, table = GameOutline.of(history, outline.started), _table(game, history)
        return Row.of(game_id, outline, StoredPlay(stored, table))


def _game(game: dict[str, Any], events: tuple[StoredEvent, ...]) -> StoredGame:
    rules = game.get("rules", {})
    if len(rules) > _RULES_WRITTEN and rules.keys() - {"preset", *KEYS}:
        raise NewerRelease("a game's rules")
    return StoredGame(
        _BECOMES,
        msgspec.convert(game["players"], tuple[str, ...]),
        _whole_rules(tuple(rules.items())),
        events,
        tuple(tuple(map(_event, step)) for step in game.get("undone", [])),
    )


@lru_cache(maxsize=32)
def _whole_rules(items: tuple[tuple[str, object], ...]) -> dict[str, Any]:
    return as_table(from_table(dict(items)))


def _table(game: dict[str, Any], history: History) -> pending.StoredTable:
    return pending.stored(remembered(game.get("situation"), game.get("question"), history))


@lru_cache(maxsize=4096)
def _event_in(text: bytes) -> StoredEvent:
    return _event(json.loads(text))


def _event(event: dict[str, Any]) -> StoredEvent:
    tag, written = _EVENTS[event["type"]]
    fields = {key: value for key, value in event.items() if key != "type"}
    if fields.keys() > written:  # damage can change a field's name, but adds none
        raise NewerRelease("a game's events")
    stored: StoredEvent = msgspec.convert({"is": tag} | fields, StoredEvent)
    return stored


@contextmanager
def _garbage_refused() -> Iterator[None]:
    try:
        yield
    except InvalidInput:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise InvalidInput(f"not a game in format 1 ({error})") from None
