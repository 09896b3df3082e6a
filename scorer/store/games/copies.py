"""Two spare copies of `games.sqlite`, from which damage is mended.

They rotate at each start. The newer one is also given every save, though without waiting for the
disk, so a power cut can spoil it. That is why there is an older one.
"""

import logging
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from scorer.core.errors import FarkleError
from scorer.store.files.textfile import put_in_place
from scorer.store.games import database
from scorer.store.games.database import Contents, Database, Row, beside

_log = logging.getLogger(__name__)


def of(path: Path) -> list[Path]:
    """The newer first."""
    return [beside(path, ".copy-1"), beside(path, ".copy-2")]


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
    """Gives the newer copy what has just been saved."""
    faults = suppress(FarkleError, sqlite3.Error, UnicodeError)  # the next start makes a new copy
    with faults, closing(database.connect(of(path)[0])) as connection:
        connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute("PRAGMA synchronous = OFF")
        with (copy := Database(connection)).transaction():
            for row in rows:
                copy.put(row)
            copy.set_contents(contents)


def remove(path: Path) -> None:
    for copy in of(path):
        copy.unlink(missing_ok=True)
