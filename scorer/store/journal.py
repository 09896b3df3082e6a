"""Every game, in SQLite. `save` returns only once the change is on disk."""

import itertools
import json
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.store import codec
from scorer.store.codec import Saved

VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, started REAL NOT NULL, start TEXT NOT NULL, at_table TEXT NOT NULL,
    scores TEXT NOT NULL, winner TEXT
);
CREATE TABLE events (
    game INTEGER NOT NULL, number INTEGER NOT NULL, event TEXT NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""
_log = logging.getLogger(__name__)


class _Damaged(Exception):
    pass


class _TooNew(FarkleError):
    pass


@dataclass(frozen=True)
class Summary:
    id: int
    started: float
    scores: dict[str, int]
    winner: str | None


class Journal:
    """Never raises: `fault` says why nothing is being saved, `news` that a file was set aside."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault = self.news = ""
        self.game_id: int | None = None
        self._database: sqlite3.Connection | None = None
        self._written: Saved | None = None

    def resume(self) -> Saved | None:
        """The latest game. Nothing else is read, so start-up does not slow as games pile up."""
        try:
            with self._guarded():
                self.game_id, self._written = _latest(self._connect())
            if self.fault and self.path.exists():  # perhaps it can still be read
                with closing(_read_only(self.path)) as database:
                    self.game_id, self._written = _latest(database)
        except (sqlite3.Error, _Damaged, _TooNew) as error:
            _log.error("cannot read %s: %s", self.path, error)
        return self._written

    def begin_game(self) -> None:
        """The next save starts a new game, unless the last was never played."""
        if self._written is None or self._written.history.events or self._written.history.undone:
            self.game_id = None
        self._written = None

    def save(self, saved: Saved) -> None:
        for _ in range(2):  # the second time into a new file, if the first was damaged
            with self._guarded():
                self._write(self._connect(), saved)
                self._written, self.fault = saved, ""
            if self.fault or self._written is saved:
                return

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _connect(self) -> sqlite3.Connection:
        if self._database is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._database = database = sqlite3.connect(self.path, 0.2, check_same_thread=False)
            version = _version(database)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            if version == 0:
                database.executescript(_SCHEMA)
        return self._database

    def _write(self, database: sqlite3.Connection, saved: Saved) -> None:
        history, before = saved.history, self._written.history.events if self._written else ()
        pairs = zip(before, history.events, strict=False)
        same = sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))
        scores = {player.name: player.score for player in history.state.players}
        texts = map(json.dumps, (codec.encode_start(history), codec.encode_table(saved), scores))
        with database:
            (game,) = database.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
                " start = excluded.start, at_table = excluded.at_table, scores = excluded.scores,"
                " winner = excluded.winner RETURNING id",
                (self.game_id, time.time(), *texts, history.state.winner),
            ).fetchall()[0]
            database.execute("DELETE FROM events WHERE game = ? AND number >= ?", (game, same))
            fresh = enumerate(history.events[same:], same)
            rows = [(game, number, json.dumps(codec.encode(event))) for number, event in fresh]
            database.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
        self.game_id = game

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            try:
                yield
            except (sqlite3.DatabaseError, _Damaged) as error:
                code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
                if code not in (
                    sqlite3.SQLITE_CORRUPT,
                    sqlite3.SQLITE_NOTADB,
                    sqlite3.SQLITE_ERROR,
                ):
                    raise
                self._set_aside(error)
        except (sqlite3.Error, OSError, _TooNew) as error:
            self.close()
            full = "full" in str(error) or "No space" in str(error)
            cause = (
                "upgrade needed"
                if isinstance(error, _TooNew)
                else "disk full"
                if full
                else "disk error"
            )
            if not self.fault:
                _log.error("cannot write %s: %s", self.path, error)
            self.fault = f"Not saving: {cause}"

    def _set_aside(self, error: Exception) -> None:
        names = (f"{self.path.name}.damaged-{n}" for n in itertools.count(1))
        aside = next(name for name in names if not self.path.with_name(name).exists())
        # Moved before closing, which would fold the log into the damaged file and delete it.
        for suffix in ("", "-wal", "-shm"):
            if (part := self.path.with_name(self.path.name + suffix)).exists():
                part.rename(part.with_name(aside + suffix))
        self.close()
        _log.error("%s is damaged (%s); kept as %s", self.path, error, aside)
        self.game_id, self._written, self.fault = None, None, ""
        self.news = f"The saved games were damaged. The file is kept as {aside}"


class Archive:
    """Reads past games, from any thread, without disturbing play."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def summaries(self, limit: int = -1, before: int | None = None) -> list[Summary]:
        """The newest first. Games in which nothing happened are left out."""
        with self._open() as database:
            rows = database.execute(
                "SELECT id, started, scores, winner FROM games WHERE id < ? AND EXISTS"
                " (SELECT 1 FROM events WHERE game = id) ORDER BY id DESC LIMIT ?",
                (before or 2**62, limit),
            )
            return [
                Summary(n, started, json.loads(scores), won) for n, started, scores, won in rows
            ]

    def game(self, game_id: int) -> History:
        with self._open() as database:
            saved = _load(database, game_id)
        if saved is None:
            raise FarkleError(f"there is no game {game_id}")
        return saved.history

    def games(self, limit: int = -1) -> Iterator[tuple[Summary, History]]:
        """The newest `limit` games, oldest first."""
        for summary in reversed(self.summaries(limit)):
            yield summary, self.game(summary.id)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            exists = self._path.exists()
            with closing(
                _read_only(self._path) if exists else sqlite3.connect(":memory:")
            ) as database:
                if not exists:
                    database.executescript(_SCHEMA)
                yield database
        except (sqlite3.Error, OSError, _Damaged, json.JSONDecodeError) as error:
            raise FarkleError(f"{self._path}: cannot read the saved games ({error})") from None


def _read_only(path: Path) -> sqlite3.Connection:
    """Without leave to write beside the file, SQLite can open it only as immutable."""
    database = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", 1, uri=True)
    try:
        _version(database)
    except sqlite3.OperationalError:
        database.close()
        database = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)
        _version(database)
    return database


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise _TooNew("the saved games are from a newer release; upgrade farkle-scorer")
    return version


def _latest(database: sqlite3.Connection) -> tuple[int | None, Saved | None]:
    (game_id,) = database.execute("SELECT max(id) FROM games").fetchone()
    return game_id, _load(database, game_id)


def _load(database: sqlite3.Connection, game_id: int | None) -> Saved | None:
    row = database.execute("SELECT start, at_table FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    rows = database.execute("SELECT event FROM events WHERE game = ? ORDER BY number", (game_id,))
    try:
        events = [json.loads(event) for (event,) in rows]
        return codec.decode_game(json.loads(row[0]) | json.loads(row[1]) | {"events": events})
    except codec.GARBLED as error:
        raise _Damaged(f"game {game_id}: {error}") from None
