"""Two spare copies of `games.sqlite`, from which damage is mended.

The newer one is given every save, though without waiting for the disk, so a power cut can spoil
it. That is why there is an older one. They rotate at a start, though those of a large file only
once a week, or when the newer has fallen behind.
"""

import logging
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from scorer.core.errors import FarkleError
from scorer.store.files.textfile import put_in_place
from scorer.store.games import database
from scorer.store.games.database import Contents, Database, beside
from scorer.store.games.rows import Row

_QUICKLY_COPIED = 2_000_000  # bytes
_WEEK = 7 * 86_400
_FAULTS = (FarkleError, sqlite3.Error, OSError, UnicodeError)
_log = logging.getLogger(__name__)


def of(path: Path) -> list[Path]:
    """The newer first."""
    return [beside(path, ".copy-1"), beside(path, ".copy-2")]


def rotate_if_due(path: Path, games: Database) -> None:
    newer, older = of(path)
    with suppress(*_FAULTS), closing(database.connect(newer)) as connection:
        recent = abs(time.time() - older.stat().st_mtime) < _WEEK
        large = path.stat().st_size > _QUICKLY_COPIED
        if large and recent and _latest(Database(connection)) == _latest(games):
            return
    games.check_rows()  # damage is mended from the copies before it can reach them
    rotate(path, games)


def _latest(games: Database) -> tuple[Contents, Row | None]:
    contents = games.contents()
    return contents, None if contents.current is None else games.row(contents.current)


def rotate(path: Path, games: Database) -> None:
    """Play matters more than a spare copy, so a failure is only logged."""
    (newer, older), draft = of(path), beside(path, ".copy-new")
    try:
        draft.write_bytes(b"")
        with closing(database.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode = MEMORY")
            games.copy_to(connection)
        if newer.exists():
            newer.replace(older)
        put_in_place(draft, newer)
    except (sqlite3.Error, OSError) as error:
        _log.warning("no spare copy of %s: %s", path, error)
        with suppress(OSError):
            draft.unlink()


def follow(path: Path, rows: Iterable[Row], contents: Contents) -> None:
    """Gives the newer copy what has just been saved. If that fails, the next start rotates."""
    with suppress(*_FAULTS), closing(database.connect(of(path)[0])) as connection:
        connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute("PRAGMA synchronous = OFF")
        with (copy := Database(connection)).transaction():
            for row in rows:
                copy.put(row)
            copy.set_contents(contents)


def remove(path: Path) -> None:
    for copy in of(path):
        copy.unlink(missing_ok=True)
