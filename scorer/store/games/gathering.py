"""Gathers every game that can be read, from a file in any format or state and from its copies."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from scorer.core.phrases import sentences
from scorer.core.words import tr, trn
from scorer.store.games import copies, database, older, salvage
from scorer.store.games.damage import Damaged, noticing_damage
from scorer.store.games.database import Contents, Database, beside
from scorer.store.games.rows import Row


@dataclass
class Losses:
    """What did not survive a rebuild."""

    damaged: bool = False
    games: tuple[int, ...] = ()
    latest_moves: bool = False
    everything: bool = False

    def in_words(self) -> str:
        if not self.damaged:
            return ""
        if self.everything:
            return tr("The saved games were damaged, and none could be read")
        lost = moves = ""
        if len(self.games) == 1:
            lost = tr("Saved game {game} was damaged", game=self.games[0])
        elif count := len(self.games):
            lost = trn("{count} saved game was damaged", "{count} saved games were damaged", count)
        if self.latest_moves:
            moves = tr(
                "The saved games were damaged. Check the scores: the latest moves may be lost"
            )
        return sentences(lost, moves) or tr("The saved games were damaged, and have been mended")


def gather(path: Path, target: Database) -> Losses:
    """Fills the empty `target`. Raises `NewerRelease` if the file is not ours to read."""
    gathering = _Gathering(target)
    with target.transaction():
        for source in filter(Path.exists, [path, *copies.of(path)]):
            if not gathering.complete:
                with _private_copy(source) as copy:
                    gathering.take(copy, is_spare=source != path)
        return gathering.finish()


class _Gathering:
    """Each game comes from the first file that has it whole, and so does the list of games."""

    def __init__(self, target: Database) -> None:
        self._target, self._losses = target, Losses()
        self._listed: Contents | None = None
        self._found: set[int] = set()
        self._spared: set[int] = set()

    @property
    def complete(self) -> bool:
        return self._listed is not None and not self._missing(self._listed)

    def take(self, copy: Path, is_spare: bool) -> None:
        before, version = set(self._found), self._format_of(copy)
        with closing(database.connect(copy)) as source:
            if version == 1:
                self._take_format_1(source)
            else:
                self._take_rows(source, upgrading=version != database.VERSION)
        if is_spare:
            self._losses.damaged = True
            self._spared |= self._found - before

    def finish(self) -> Losses:
        losses = self._losses
        listed = self._listed or Contents(current=max(self._found, default=None))
        losses.games = self._missing(listed)
        losses.damaged |= losses.latest_moves or bool(losses.games)
        losses.latest_moves |= bool(self._spared)
        losses.everything = not self._found
        contents = listed.with_games((*listed.games, *sorted(self._found)))
        current = listed.current if listed.current in self._found else None
        self._target.set_contents(
            replace(contents, current=current, lost=listed.lost + losses.games)
        )
        return losses

    def _format_of(self, copy: Path) -> int:
        """Notes any damage, and gives a damaged file of an earlier release a sound first page."""
        version = None
        with suppress(Damaged), noticing_damage(), closing(database.connect(copy)) as source:
            self._losses.latest_moves |= not older.log_is_whole(copy, source)
            version = database.format_of(source)
            if version == 1:
                older.check_layout_of_format_1(source)
            else:
                database.check_layout(source)
            Database(source).check_structure()
            if version in (1, 2, database.VERSION):
                return version
        self._losses.damaged = True
        return version if version == database.VERSION else salvage.renew_first_page(copy)

    def _missing(self, listed: Contents) -> tuple[int, ...]:
        return tuple(
            game for game in listed.games if game not in self._found and game not in listed.lost
        )

    def _take_rows(self, source: sqlite3.Connection, upgrading: bool) -> None:
        """A broken page stops a scan, and a broken index misleads a search, so both are tried."""
        games = Database(source)
        try:
            self._listed = self._listed or games.contents()
        except Damaged:
            self._losses.damaged = True
        with suppress(Damaged):
            for row in games.sound_rows():
                self._take_row(row, upgrading)
        for game_id in self._missing(self._listed or Contents()):
            with suppress(Damaged):
                self._take_row(games.row(game_id), upgrading)
        if upgrading and not self.complete:
            for row in salvage.rows_on_every_page(source):
                self._take_row(row, upgrading)

    def _take_row(self, row: Row, upgrading: bool) -> None:
        listed = self._listed
        if row.id in self._found or (listed and row.id not in listed.games):
            return
        with suppress(Damaged):
            row = older.upgraded(row) if upgrading else row
            if listed and row.id == listed.current:
                row.saved()
            self._target.put(row)
            self._found.add(row.id)

    def _take_format_1(self, source: sqlite3.Connection) -> None:
        ids: set[int] = set()
        try:
            ids.update(older.ids_in_format_1(source))
        except Damaged:
            self._losses.damaged = True
        # Format 1 has no list of its games to say what is missing.
        self._losses.latest_moves |= self._losses.damaged
        self._listed = Contents(tuple(sorted(ids)), max(ids, default=None))
        for age, game_id in enumerate(reversed(self._listed.games)):
            with suppress(Damaged):
                self._target.put(
                    older.row_in_format_1(source, game_id, age >= older.PLAYED_THROUGH)
                )
                self._found.add(game_id)


@contextmanager
def _private_copy(path: Path) -> Iterator[Path]:
    """Opening a file can change it, by rolling back its journal or folding in its log."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "games"
        for suffix in ("", "-wal", "-journal"):
            if beside(path, suffix).exists():
                shutil.copyfile(beside(path, suffix), beside(copy, suffix))
        yield copy
