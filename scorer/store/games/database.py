"""The layout of `games.sqlite`: a row for each game, and a table of contents.

Every row carries a checksum, and the contents list every game, so that neither a changed row nor
a missing one goes unnoticed. The file uses a rollback journal, not a write-ahead log: SQLite
drops a damaged log without a word, and cannot read one on a read-only disk.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from scorer.core.errors import FarkleError
from scorer.formats.notation import NewerRelease, checking
from scorer.store.files.jsonfile import one_bit_apart
from scorer.store.games.damage import Damaged, noticing_damage
from scorer.store.games.rows import Row

VERSION = 4  # 2 had the same tables, and held games in formats 2 and 3
TABLES = (
    "CREATE TABLE contents (id INTEGER PRIMARY KEY, checksum INTEGER, contents TEXT)",
    "CREATE TABLE games (id INTEGER PRIMARY KEY, checksum INTEGER, outline TEXT, play TEXT)",
)
_LOCK_PATIENCE = 1.0  # seconds
_WRITE_VERSION_BYTE = 18


class OlderFormat(FarkleError):
    """The file must be rebuilt before it can be used."""


class Contents(Struct, frozen=True, forbid_unknown_fields=True):
    """Which games the file should hold, oldest first, and which of them is on the table."""

    games: tuple[int, ...] = ()
    current: int | None = None
    last: int = 0  # the highest number ever given, which a deleted game does not give back
    lost: tuple[int, ...] = ()  # those of `games` that damage has taken

    def with_games(self, games: Iterable[int]) -> "Contents":
        listed = tuple(dict.fromkeys(games))
        lost = tuple(game for game in self.lost if game in listed)
        current = self.current if self.current in listed else None
        return Contents(listed, current, max([self.last, *listed]), lost)


class Database:
    """An open file of games. Each method raises `Damaged` rather than return a wrong value."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @staticmethod
    def create(connection: sqlite3.Connection) -> "Database":
        connection.executescript(f"{';'.join(TABLES)}; PRAGMA user_version = {VERSION}")
        return Database(connection)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with noticing_damage(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    def check_structure(self) -> None:
        """Reads the whole file. Writing into a broken page could spread the damage."""
        with noticing_damage():
            if self._connection.execute("PRAGMA quick_check(1)").fetchone() != (b"ok",):
                raise Damaged("the file's pages are not in order")

    def check_rows(self, latest: int | None = None) -> None:
        """All of them, or those with the `latest` so many numbers."""
        contents = self.contents()
        after = 0 if latest is None else contents.last - latest
        expected = {game for game in contents.games if game > after} - set(contents.lost)
        with noticing_damage():
            missing = expected - {row.id for row in self._sound_rows("WHERE id > ?", after)}
        if missing:
            raise Damaged(f"game {min(missing)} is missing or fails its checksum")

    def copy_to(self, other: sqlite3.Connection) -> None:
        self._connection.backup(other)

    def scrub(self) -> None:
        """Leaves nothing of deleted rows in the file's free space, or in its journal."""
        self._connection.execute("PRAGMA journal_mode = DELETE")
        with suppress(sqlite3.OperationalError):  # on a full disk, `secure_delete` has to do
            self._connection.execute("VACUUM")

    def contents(self) -> Contents:
        with noticing_damage(), checking("the list of games"):
            query = "SELECT checksum, CAST(contents AS BLOB) FROM contents WHERE id = 1"
            checksum, text = self._connection.execute(query).fetchone() or (None, None)
            if text is None or zlib.crc32(text) != checksum:
                raise Damaged("the list of games fails its checksum")
            return msgspec.json.decode(text, type=Contents)

    def set_contents(self, contents: Contents) -> None:
        text = msgspec.json.encode(contents)
        self._connection.execute(
            "REPLACE INTO contents VALUES (1, ?, ?)", (zlib.crc32(text), text.decode())
        )

    def row(self, game_id: int) -> Row:
        with noticing_damage():
            for row in self._sound_rows("WHERE id = ?", game_id):
                if row.id == game_id:
                    return row
        raise Damaged(f"game {game_id} is missing or fails its checksum")

    def sound_rows(self) -> Iterator[Row]:
        with noticing_damage():
            yield from self._sound_rows("")

    def put(self, row: Row) -> None:
        self._connection.execute(
            "REPLACE INTO games VALUES (?, ?, CAST(? AS TEXT), CAST(? AS TEXT))",
            (row.id, row.checksum, row.outline_json, row.play_json),
        )

    def delete(self, *ids: int) -> None:
        contents = self.contents()
        self._connection.executemany("DELETE FROM games WHERE id = ?", zip(ids))
        self.set_contents(contents.with_games(game for game in contents.games if game not in ids))

    def _sound_rows(self, condition: str, *values: int) -> Iterator[Row]:
        query = "SELECT id, checksum, CAST(outline AS BLOB), CAST(play AS BLOB) FROM games "
        for game_id, checksum, outline, play in self._connection.execute(query + condition, values):
            row = Row(game_id, outline or b"", play or b"")
            if row.checksum == checksum:
                yield row


def connect(path: Path) -> sqlite3.Connection:
    """Never creates the file. One that cannot be written opens for reading."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    connection = sqlite3.connect(
        uri, _LOCK_PATIENCE, uri=True, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = bytes  # damaged text must not fail to decode
    return connection


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """The file, if it is in today's format and its layout is sound."""
    log = beside(path, "-wal")
    if log.exists() and log.stat().st_size:  # opening would fold it in, damaged or not
        raise OlderFormat(f"{path} has a write-ahead log")
    with closing(connect(path)) as connection:
        with noticing_damage():
            if format_of(connection) != VERSION:
                raise OlderFormat(f"{path} is not in format {VERSION}")
            check_layout(connection)
            connection.execute("PRAGMA journal_mode = PERSIST")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")  # macOS needs it, to mean that
            connection.execute("PRAGMA secure_delete = ON")
        yield Database(connection)


def format_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version <= VERSION:
        return version
    could_be_a_flip = one_bit_apart(version, VERSION) or one_bit_apart(version, 2)
    if could_be_a_flip and _reads_as_ours(connection):
        raise Damaged("the format's number is not that of the contents")
    raise NewerRelease("the saved games")


def _reads_as_ours(connection: sqlite3.Connection) -> bool:
    """The number has no checksum, so a later format must change the tables or `Contents` too."""
    try:
        check_layout(connection)
        Database(connection).contents()
    except Damaged:
        return False
    return True


def check_header(path: Path) -> None:
    """SQLite takes one damaged byte of its header to mean that the file must never be written."""
    with path.open("rb") as file:
        if file.read(_WRITE_VERSION_BYTE + 1)[-1] > 2:
            raise Damaged("the file's header forbids writing")


def check_layout(connection: sqlite3.Connection) -> None:
    found = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
    if not found.issuperset(table.encode() for table in TABLES):
        raise Damaged("the tables are not those of the saved games")


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
