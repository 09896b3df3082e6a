"""Reads the tables of earlier releases, and gives each game as a row of today's."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import convert, json, structs

from scorer.core import events, sheet_names
from scorer.formats import notation, upgrade
from scorer.formats.codec import StoredPlay
from scorer.store.games.damage import noticing_damage
from scorer.store.games.database import beside
from scorer.store.games.rows import GameOutline, Row

PLAYED_THROUGH = 500  # the newest games of format 1; more would hold up the start
TABLES_OF_FORMAT_1 = (
    "CREATE TABLE games (id INTEGER PRIMARY KEY, started, start, at_table, scores, winner)",
    "CREATE TABLE events (game, number, event, PRIMARY KEY (game, number)) WITHOUT ROWID",
)
PAGE = 4096  # bytes
_LOG_HEADER, _FRAME_HEADER = 32, 24


def upgraded(row: Row) -> Row:
    """From formats 2 and 3, whose tables are the same as today's."""
    with noticing_damage(), notation.checking(f"game {row.id}"):
        known = json.decode(row.outline_json, type=dict[str, Any])
        return _row(row.id, known, upgrade.play(json.decode(row.play_json)), play_through=False)


def check_layout_of_format_1(source: sqlite3.Connection) -> None:
    columns = "id, started, start, at_table, scores, winner, game, number, event"
    source.execute(f"SELECT {columns} FROM games, events LIMIT 0")


def ids_in_format_1(source: sqlite3.Connection) -> Iterator[int]:
    with noticing_damage():
        for (game_id,) in source.execute("SELECT rowid FROM games"):
            yield game_id


def row_in_format_1(source: sqlite3.Connection, game_id: int, in_haste: bool) -> Row:
    """In haste a finished game is not played through. It is checked whenever it is opened."""
    with noticing_damage(), notation.checking(f"game {game_id}"):
        columns = ", ".join(f"CAST({c} AS BLOB)" for c in ("start", "at_table", "scores", "winner"))
        query = f"SELECT started, {columns} FROM games WHERE id = ?"
        found = source.execute(query, (game_id,)).fetchone()
        started, *texts, winner = convert(found, tuple[float, bytes, bytes, bytes, bytes | None])
        start, at_table, scores = (json.decode(text, type=dict[str, Any]) for text in texts)
        query = "SELECT CAST(event AS BLOB) FROM events WHERE game = ? ORDER BY number"
        rows = source.execute(query, (game_id,)).fetchall()  # a half-read cursor locks the file
        happened = [json.decode(text or b"") for (text,) in rows]
        whole = not (in_haste and winner)
        play = upgrade.play_in_format_1(start | at_table | {"events": happened}, with_table=whole)
        known = {"started": started, "scores": scores, "winner": winner and winner.decode()}
        return _row(game_id, known | {"played": bool(happened)}, play, play_through=whole)


def _row(game_id: int, known: dict[str, Any], play: StoredPlay, play_through: bool) -> Row:
    """The game is known by its number and date, so that every upgrade of one file agrees."""
    started, rules = known.get("started"), notation.restored_rules(play.game.rules)
    new = {"uid": f"{game_id} at {started}", "last_played": started}
    outline = convert(new | {"rules": ""} | known, GameOutline)
    scores = list(outline.scores.values())
    tie = scores.count(max(scores, default=0)) > 1
    may_have_namesakes = {events.Left, events.Corrected} <= set(map(type, play.game.events))
    # Older outlines name no tie, and may give a seated player the score of a namesake who left.
    if play_through or (outline.winner and (tie or may_have_namesakes)):
        history = notation.restored_game(play.game)
        outline.check_against(history)
        outline = GameOutline.of(history, outline.uid, outline.started, outline.last_played)
    elif outline.rules in ("", rules.name):
        outline = structs.replace(outline, rules=sheet_names.called(rules))
    return Row.of(game_id, outline, play)


def log_is_whole(path: Path, source: sqlite3.Connection) -> bool:
    """Whether SQLite accepts every commit in format 1's write-ahead log, which it folds in."""
    log = beside(path, "-wal").read_bytes() if beside(path, "-wal").exists() else b""
    size = _FRAME_HEADER + PAGE
    frames = [log[at : at + _FRAME_HEADER] for at in range(_LOG_HEADER, len(log) - size + 1, size)]
    if not frames:
        return True
    # A frame's header has a size if it ends a commit, and the salt of the pass that wrote it.
    salts = (log[16:24], frames[0][8:16])
    commits = [n for n, frame in enumerate(frames, 1) if any(frame[4:8]) and frame[8:16] in salts]
    with noticing_damage():
        _, accepted, _ = source.execute("PRAGMA wal_checkpoint").fetchone()
    return bool(accepted >= max(commits, default=0))
