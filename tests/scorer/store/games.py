"""Games and disks for the storage tests."""

import errno
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

from scorer import Rules
from scorer.core.events import Banked, Rolled
from scorer.core.history import History
from scorer.formats.codec import Saved
from scorer.store.games import database
from scorer.store.games.journal import Journal
from tests.support.paths import FIXTURES

V1 = FIXTURES / "formats" / "v1"
THOUSAND = Rolled((1, 1, 1, 2, 3, 4)), Banked((1, 1, 1))


def game(turns, players=("Ann", "Ben"), **rules):
    """Each turn banks 1,000."""
    return Saved(History.begin(players, Rules(**rules)).then(*THOUSAND * turns))


def store(path, *games):
    journal = Journal(path)
    journal.resume()
    for saved in games:
        journal.begin_game()
        journal.save(saved)
    assert not journal.fault
    return journal


def scores(saved):
    return [player.score for player in saved.history.state.players]


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def version_1(path, sample="evening.sql"):
    execute(path, (V1 / sample).read_text(encoding="utf-8") + "PRAGMA journal_mode = WAL;")


def flip(path, text, bit=0x01):
    """Flips a bit in the last byte of the first place where `text` stands."""
    data = bytearray(path.read_bytes())
    data[data.index(text) + len(text) - 1] ^= bit
    path.write_bytes(data)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@contextmanager
def failing_disk(folder, full=False):
    """SQLite itself refuses to write in `folder`, and no new file can be made there."""
    connect, write_bytes = database.connect, Path.write_bytes

    def failing_connect(path):
        connection = connect(path)
        if path.parent == folder:
            connection.execute("PRAGMA max_page_count = 1" if full else "PRAGMA query_only = 1")
        return connection

    def failing_write(path, data):
        if path.parent == folder:
            raise OSError(errno.ENOSPC if full else errno.EROFS, "cannot write")
        return write_bytes(path, data)

    with (
        mock.patch.object(database, "connect", failing_connect),
        mock.patch.object(Path, "write_bytes", failing_write),
    ):
        yield
