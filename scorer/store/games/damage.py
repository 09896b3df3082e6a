"""One error for every way in which stored games can be found spoiled."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from scorer.core.errors import FarkleError, InvalidInput
from scorer.formats.notation import NewerRelease

_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_TOOBIG,
    sqlite3.SQLITE_CONSTRAINT,
)


class Damaged(FarkleError):
    """The file, or one game in it, is not as it was written."""


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Turns each way in which bad bytes show themselves into `Damaged`. Disk faults pass."""
    try:
        yield
    except NewerRelease:
        raise
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in _DAMAGE_CODES:
            raise
        raise Damaged(str(error)) from None
    except (InvalidInput, UnicodeDecodeError) as error:  # SQLite quotes bad bytes in its messages
        raise Damaged(str(error)) from None
