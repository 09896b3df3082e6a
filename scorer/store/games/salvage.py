"""Copies every game that can be read, out of a file in any format or state, into a new one.

The work is done on a private copy, so the file itself is never changed.
"""

import logging
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from scorer.core.words import tr, trn
from scorer.formats import format1
from scorer.store.games import database
from scorer.store.games.database import (
    Contents,
    Damaged,
    Database,
    Row,
    beside,
    noticing_damage,
)

_PARTS = ("", "-wal", "-journal")  # the file, and what SQLite may keep beside it
_VERSION_BYTES = slice(60, 64)
_PAGE_COUNT_BYTES = slice(28, 32)
_ROOT_OF_GAMES = 3
_LOG_HEADER, _FRAME_HEADER, _PAGE = 32, 24, 4096
_log = logging.getLogger(__name__)


@dataclass
class Losses:
    """What did not survive a rebuild."""

    damaged: bool = False
    games: list[int] = field(default_factory=list)
    latest_moves: bool = False
    everything: bool = False

    def in_words(self) -> str:
        if not self.damaged:
            return ""
        if self.everything:
            return tr("The saved games were damaged, and none could be read")
        if self.latest_moves:
            return tr(
                "The saved games were damaged. Check the scores: the latest moves may be lost"
            )
        if len(self.games) == 1:
            return tr("Saved game {game} was damaged", game=self.games[0])
        if self.games:
            return trn(
                "{count} saved game was damaged",
                "{count} saved games were damaged",
                len(self.games),
            )
        return tr("The saved games were damaged, and have been mended")


def copy_games(path: Path, target: Database, patience: float = 0.0) -> Losses:
    """Fills the empty `target`. Raises `NewerRelease` if the file is not ours to read.

    Up to `patience` seconds go to playing through the finished games of format 1, newest first.
    """
    with target.transaction():
        target.set_contents(Contents())
        if not path.exists():
            return Losses()
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch) / "games"
            for suffix in _PARTS:
                if beside(path, suffix).exists():
                    shutil.copyfile(beside(path, suffix), beside(copy, suffix))
            return _salvage(copy, target, time.monotonic() + patience)


def _salvage(copy: Path, target: Database, deadline: float) -> Losses:
    losses = Losses()
    with suppress(Damaged):
        losses.latest_moves = not _log_is_whole(copy)
    try:
        version = _sound_format(copy)
    except Damaged:
        version, losses.damaged = _graft_first_page(copy), True
    with closing(database.connect(copy)) as source:
        if version == 1:
            _upgrade(source, target, losses, deadline)
        else:
            _mend(source, target, losses)
    _drop_current_if_unplayable(target, losses)
    losses.damaged |= losses.latest_moves or bool(losses.games)
    losses.everything = next(target.sound_rows(), None) is None
    return losses


def _sound_format(copy: Path) -> int:
    with noticing_damage(), closing(database.connect(copy)) as source:
        version = database.format_of(source)
        if version == 1:
            source.execute("SELECT id, winner, game, number, event FROM games, events LIMIT 0")
        elif version == database.VERSION:
            database.check_layout(source)
            Database(source).check_structure()
        else:
            raise Damaged("the file has no format")
    return version


def _upgrade(source: sqlite3.Connection, target: Database, losses: Losses, deadline: float) -> None:
    ids: set[int] = set()
    try:
        ids.update(format1.game_ids(source))
        Database(source).check_structure()
    except Damaged:
        losses.latest_moves = True  # format 1 has no list of its games to say what is missing
    current = max(ids, default=None)
    for game_id in sorted(ids, reverse=True):
        in_haste = game_id != current and time.monotonic() >= deadline
        try:
            target.put(format1.converted_row(source, game_id, in_haste))
        except Damaged as error:
            _log.error("game %d is damaged: %s", game_id, error)
            losses.games.append(game_id)
    target.set_contents(Contents(tuple(sorted(ids)), current))


def _mend(source: sqlite3.Connection, target: Database, losses: Losses) -> None:
    """A broken page stops a scan, and a broken index misleads a search, so both are tried."""
    games, found = Database(source), set()
    try:
        listed = games.contents()
    except Damaged:
        listed, losses.damaged = None, True
    for row in _sound_rows(games):
        target.put(row)
        found.add(row.id)
    for game_id in set(listed.games if listed else ()) - found:
        with suppress(Damaged):
            target.put(games.row(game_id))
            found.add(game_id)
    if listed is None or not found.issuperset(listed.games):
        for row in _rows_on_every_page(source):
            target.put(row)
            found.add(row.id)
    contents = listed or Contents(tuple(sorted(found)), max(found, default=None))
    losses.games = [game_id for game_id in contents.games if game_id not in found]
    target.set_contents(contents)


def _sound_rows(games: Database) -> Iterator[Row]:
    with suppress(Damaged):
        yield from games.sound_rows()


def _rows_on_every_page(source: sqlite3.Connection) -> Iterator[Row]:
    """Finds rows that the index has lost, by taking each page in turn for the table's root."""
    with suppress(Damaged), noticing_damage():
        source.execute("PRAGMA synchronous = OFF")
        (pages,) = source.execute("PRAGMA page_count").fetchone()
        for page in range(_ROOT_OF_GAMES + 1, pages + 1):
            source.execute("PRAGMA writable_schema = ON")
            source.execute("UPDATE sqlite_master SET rootpage = ? WHERE name = 'games'", [page])
            source.execute("PRAGMA writable_schema = RESET")
            yield from _sound_rows(Database(source))


def _drop_current_if_unplayable(target: Database, losses: Losses) -> None:
    contents = target.contents()
    if contents.current is None:
        return
    try:
        target.row(contents.current).saved()
    except Damaged:
        losses.games = sorted({*losses.games, contents.current})
        target.delete(contents.current)
        target.set_contents(Contents(contents.games))


def _graft_first_page(copy: Path) -> int:
    """Replaces the page that holds only the header and the tables' names. Returns the format."""
    with copy.open("r+b") as file, closing(sqlite3.connect(":memory:")) as blank:
        older = int.from_bytes(file.read(_PAGE)[_VERSION_BYTES]) == 1
        version, tables = (1, format1.TABLES) if older else (database.VERSION, database.TABLES)
        blank.executescript(f"{';'.join(tables)}; PRAGMA user_version = {version}")
        page = bytearray(blank.serialize()[:_PAGE])
        page[_PAGE_COUNT_BYTES] = bytes(4)  # SQLite then goes by the size of the file
        file.seek(0)
        file.write(page)
    return version


def _log_is_whole(copy: Path) -> bool:
    """Whether SQLite accepts every commit in format 1's write-ahead log, which it folds in."""
    path = beside(copy, "-wal")
    log = path.read_bytes() if path.exists() else b""
    size = _FRAME_HEADER + _PAGE
    frames = [log[at : at + _FRAME_HEADER] for at in range(_LOG_HEADER, len(log) - size + 1, size)]
    if not frames:
        return True
    # A frame's header has a size if it ends a commit, and the salt of the pass that wrote it.
    salts = (log[16:24], frames[0][8:16])
    commits = [n for n, frame in enumerate(frames, 1) if any(frame[4:8]) and frame[8:16] in salts]
    with noticing_damage(), closing(database.connect(copy)) as connection:
        _, accepted, _ = connection.execute("PRAGMA wal_checkpoint").fetchone()
    return bool(accepted >= max(commits, default=0))
