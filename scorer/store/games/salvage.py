"""Gets at the games in a damaged file of an earlier release, which kept no spare copies.

All of this writes to the file, so it is given a private copy.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from scorer.store.games import database, older
from scorer.store.games.damage import Damaged, noticing_damage
from scorer.store.games.database import Database
from scorer.store.games.rows import Row

_VERSION_BYTES = slice(60, 64)
_PAGE_COUNT_BYTES = slice(28, 32)
_ROOT_OF_GAMES = 3


def renew_first_page(copy: Path) -> int:
    """That page holds only the header and the tables' names. Returns the file's format."""
    with copy.open("r+b") as file, closing(sqlite3.connect(":memory:")) as blank:
        is_format_1 = int.from_bytes(file.read(older.PAGE)[_VERSION_BYTES]) == 1
        version, tables = (1, older.TABLES_OF_FORMAT_1) if is_format_1 else (2, database.TABLES)
        blank.executescript(f"{';'.join(tables)}; PRAGMA user_version = {version}")
        page = bytearray(blank.serialize()[: older.PAGE])
        page[_PAGE_COUNT_BYTES] = bytes(4)  # SQLite then goes by the size of the file
        file.seek(0)
        file.write(page)
    return version


def rows_on_every_page(copy: sqlite3.Connection) -> Iterator[Row]:
    """Finds rows that the index has lost, by taking each page in turn for the table's root."""
    with suppress(Damaged), noticing_damage():
        copy.execute("PRAGMA synchronous = OFF")
        (pages,) = copy.execute("PRAGMA page_count").fetchone()
        for page in range(_ROOT_OF_GAMES + 1, pages + 1):
            copy.execute("PRAGMA writable_schema = ON")
            copy.execute("UPDATE sqlite_master SET rootpage = ? WHERE name = 'games'", [page])
            copy.execute("PRAGMA writable_schema = RESET")
            with suppress(Damaged):
                yield from Database(copy).sound_rows()
