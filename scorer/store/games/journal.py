"""Keeps the game on the table safe on disk, whatever state the disk and its file are in."""

import errno
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from scorer.core.errors import FarkleError
from scorer.core.words import tr
from scorer.formats import codec
from scorer.formats.codec import Saved
from scorer.formats.notation import NewerRelease
from scorer.store.games import copies, database
from scorer.store.games.archive import Archive
from scorer.store.games.damage import Damaged
from scorer.store.games.database import Contents, Database, OlderFormat
from scorer.store.games.rebuild import reading, rebuild
from scorer.store.games.rows import GameOutline, Row

_CHECKED_AT_START = 500  # games; the rest are checked whenever the copies rotate
_FAULTS = (NewerRelease, Damaged, OlderFormat, sqlite3.Error, OSError)
_log = logging.getLogger(__name__)


def _new_uid() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class _Game:
    """A game as this process has it, and the row that it was last read from or written to."""

    saved: Saved
    started: float
    last_played: float
    row: Row | None = None
    uid: str = field(default_factory=_new_uid)


class Journal:
    """Saves the game being played, and finds it again at the next start.

    `resume` and `save` never raise. `fault` says why nothing is being saved, and `save` should
    be tried again while it does. `news` is something to tell the players once, and then clear.
    """

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path, self._clock = path, clock
        self.fault = self.news = ""
        self._current: _Game | None = None
        self._left_unsaved: list[_Game] = []  # left for another game while the disk was failing
        self._spare_row: Row | None = None  # of a game that was set up and never played
        self._newer_release = False

    @property
    def game_id(self) -> int | None:
        row = self._current.row if self._current else None
        return row.id if row else None

    @property
    def current(self) -> Saved | None:
        return self._current.saved if self._current else None

    @property
    def last_played(self) -> float | None:
        """When the game on the table last changed, by the clock."""
        return self._current.last_played if self._current else None

    def resume(self) -> Saved | None:
        """The game that was on the table. An older or damaged file is rebuilt first."""
        self._attempt(self._check_and_read)
        if self.fault and not self._newer_release:
            self._read_without_writing()
        return self.current

    def begin_game(self) -> None:
        """The next save starts a new game."""
        game, self._current = self._current, None
        if game is None:
            return
        if not (game.saved.history.events or game.saved.history.undone):
            self._spare_row = game.row
        elif self.fault:
            self._left_unsaved.append(game)

    def resume_game(self, game_id: int) -> Saved:
        """Puts a game back on the table, finished or not. If it raises, nothing has changed."""
        held = [game for game in (*self._left_unsaved, self._current) if game and game.row]
        game = next((game for game in held if game.row and game.row.id == game_id), None)
        game = game or _game_in(Archive(self.path).row(game_id))
        if game is not self._current:
            self.begin_game()
            self._left_unsaved = [other for other in self._left_unsaved if other is not game]
            self._current, self._spare_row = game, None
        self._attempt(self._write)
        return game.saved

    def save(self, saved: Saved) -> None:
        """Unless `fault` says otherwise, the game is on disk when this returns."""
        now = self._clock()
        game = self._current or _Game(saved, now, now, self._spare_row)
        if saved.history.events != game.saved.history.events:
            game = replace(game, last_played=now)
        if not game.saved.history.started:
            game = replace(game, started=now)
        self._current, self._spare_row = replace(game, saved=saved), None
        self._attempt(self._write)

    def edit(self, work: Callable[[Database], None], erasing: bool) -> bool:
        """Does all of `work` to the stored games, or raises `FarkleError`.

        Returns whether it changed or deleted the game on the table.
        """

        def whole(games: Database) -> None:
            games.check_structure()
            games.check_rows()  # while there are still copies to mend it from
            if erasing:
                copies.remove(self.path)
            try:
                with games.transaction():
                    work(games)
                self._follow_edit(games)
                if erasing:
                    games.scrub()
            finally:
                copies.rotate(self.path, games)

        self.close()
        if self.fault and (self._current or self._newer_release):
            raise FarkleError(self.fault)
        before = self._current
        try:
            self._mending_if_needed(whole)
        except _FAULTS as error:
            _log.error("cannot write %s: %s", self.path, error)
            raise FarkleError(_in_words(error)) from None
        return self._current is not before

    def close(self) -> None:
        """Makes a last try at anything unsaved."""
        if self.fault and self._current:
            self._attempt(self._write)

    def _attempt(self, work: Callable[[Database], None]) -> None:
        if self._newer_release:
            return
        try:
            self._mending_if_needed(work)
            self.fault = ""
        except _FAULTS as error:
            if not self.fault:
                _log.error("cannot write %s: %s", self.path, error)
            self._fail(error)

    def _mending_if_needed(self, work: Callable[[Database], None]) -> None:
        if not self.path.exists():
            self.news = rebuild(self.path) or self.news
        try:
            with database.opened(self.path) as games:
                return work(games)
        except OlderFormat:
            self.news = rebuild(self.path) or self.news
        except Damaged as error:
            _log.error("%s is damaged: %s", self.path, error)
            self.news = rebuild(self.path, damaged=True)
        with database.opened(self.path) as games:
            work(games)

    def _fail(self, error: Exception) -> None:
        self._newer_release = isinstance(error, NewerRelease)
        self.fault = _in_words(error)

    def _check_and_read(self, games: Database) -> None:
        database.check_header(self.path)
        games.check_structure()
        games.check_rows(latest=_CHECKED_AT_START)
        self._read_current(games)
        copies.rotate_if_due(self.path, games)

    def _follow_edit(self, games: Database) -> None:
        self._spare_row = None
        if not self._current or not (row := self._current.row):
            return
        if row.id not in games.contents().games:
            self._current = None
        elif (stored := games.row(row.id)) != row:
            self._current = _game_in(stored)

    def _read_current(self, games: Database) -> None:
        if (game_id := games.contents().current) is not None:
            self._current = _game_in(games.row(game_id))

    def _read_without_writing(self) -> None:
        try:
            with reading(self.path) as (games, losses):
                self.news = losses.in_words()
                self._read_current(games)
        except NewerRelease as error:
            self._fail(error)
        except (Damaged, sqlite3.Error, OSError) as error:
            _log.error("cannot read %s: %s", self.path, error)
            self.news = tr("The last game could not be read")

    def _write(self, games: Database) -> None:
        try:
            self._write_all(games)
        except sqlite3.Error as error:
            if not (_disk_is_full(error) and any(map(Path.exists, copies.of(self.path)))):
                raise
            games.check_rows()
            copies.remove(self.path)  # the file is sound, and the game needs their room more
            self._write_all(games)

    def _write_all(self, games: Database) -> None:
        assert self._current
        written = []
        with games.transaction():
            contents = before = games.contents()
            for game in (*self._left_unsaved, self._current):
                game, row = self._put(game, games, contents)
                written.append(row)
                contents = structs.replace(
                    contents.with_games((*contents.games, row.id)), current=row.id
                )
            if contents != before:
                games.set_contents(contents)
        self._current, self._left_unsaved = replace(game, row=row), []
        copies.follow(self.path, written, contents)

    def _put(self, game: _Game, games: Database, contents: Contents) -> tuple[_Game, Row]:
        """In the game's own row, unless someone else has written there since: then in a new one."""
        game_id = contents.last + 1
        if game.row and _is_unchanged(game.row, games):
            game_id = game.row.id
        elif game.row:
            self.news = tr(
                "Game {game} was changed elsewhere, so this is now game {other_game}",
                game=game.row.id,
                other_game=game_id,
            )
            game = replace(game, uid=_new_uid())
        outline = GameOutline.of(game.saved.history, game.uid, game.started, game.last_played)
        games.put(row := Row.of(game_id, outline, codec.stored(game.saved)))
        return game, row


def _game_in(row: Row) -> _Game:
    outline = row.outline()
    return _Game(row.saved(), outline.started, outline.last_played, row, outline.uid)


def _is_unchanged(row: Row, games: Database) -> bool:
    try:
        return games.row(row.id) == row
    except Damaged:
        return True  # there is nothing left there to protect


def _in_words(error: Exception) -> str:
    if isinstance(error, NewerRelease):
        return tr("Not saving: upgrade needed")
    return tr("Not saving: disk full") if _disk_is_full(error) else tr("Not saving: disk error")


def _disk_is_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
