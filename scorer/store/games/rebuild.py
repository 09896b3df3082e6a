"""Puts a sound database in the place of one that is missing, older or damaged.

The file is replaced in one step, and only once the new one is whole and the old one has been
kept under another name.
"""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from scorer.core.phrases import sentences
from scorer.core.words import tr
from scorer.store.files.textfile import put_in_place, spare_name
from scorer.store.games import copies, database
from scorer.store.games.damage import Damaged, noticing_damage
from scorer.store.games.database import Database, OlderFormat, beside
from scorer.store.games.gathering import Losses, gather

_log = logging.getLogger(__name__)


def rebuild(path: Path, damaged: bool = False) -> str:
    """Creates, upgrades or mends the file. Returns what the players should be told, if anything."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = beside(path, ".new")
    try:
        draft.write_bytes(b"")
        with closing(database.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode = MEMORY")
            losses = gather(path, Database.create(connection))
        losses.damaged |= damaged
        news = losses.in_words()
        if path.exists():
            kept = spare_name(path, "damaged" if losses.damaged else "old")
            _retire(path, kept)
            _log.warning("%s is rebuilt; the old file is %s", path, kept.name)
            if losses.damaged:
                news = sentences(news, tr("The file is kept as {file}", file=kept.name))
        for suffix in ("-wal", "-shm", "-journal"):
            beside(path, suffix).unlink(missing_ok=True)
        put_in_place(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):
        copies.remove(path)
    with database.opened(path) as games:
        copies.rotate(path, games)
    return news


@contextmanager
def reading(path: Path) -> Iterator[tuple[Database, Losses]]:
    """The games, whatever state the file is in. If need be it is rebuilt, in memory only."""
    with ExitStack() as stack:
        try:
            games, losses = stack.enter_context(database.opened(path)), Losses()
            games.contents()
        except (Damaged, OlderFormat, sqlite3.OperationalError) as error:
            stack.close()
            memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            games = Database.create(stack.enter_context(closing(memory)))
            losses = gather(path, games)
            losses.damaged |= isinstance(error, Damaged)
        yield games, losses


def _retire(path: Path, kept: Path) -> None:
    """Keeps a copy of the old file, then makes it stand without its log, which is about to go."""
    draft = beside(path, ".retiring")
    try:
        for suffix in ("", "-wal"):
            if beside(path, suffix).exists():
                shutil.copyfile(beside(path, suffix), draft)
                put_in_place(draft, beside(kept, suffix))
        with suppress(Damaged), noticing_damage(), closing(database.connect(path)) as connection:
            if beside(path, "-wal").exists():
                connection.execute("PRAGMA journal_mode = DELETE")
    except (OSError, sqlite3.Error):
        for copy in (draft, kept, beside(kept, "-wal")):
            copy.unlink(missing_ok=True)
        raise
