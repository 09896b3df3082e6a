"""Reads past games, from any thread, without disturbing play."""

import itertools
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.words import tr
from scorer.formats.notation import NewerRelease
from scorer.store.games.damage import Damaged
from scorer.store.games.database import Contents, Database
from scorer.store.games.rebuild import reading
from scorer.store.games.rows import Entry, GameOutline, Row


@dataclass(frozen=True)
class Summary:
    id: int
    started: float
    scores: dict[str, int]
    winner: str | None
    last_played: float = 0.0
    departed: dict[str, int] = field(default_factory=dict)  # the scores of those who left
    tied: tuple[str, ...] = ()  # level with the winner
    drawn: bool = False  # over, and nobody scored

    @property
    def unfinished(self) -> bool:
        return self.winner is None and not self.drawn


@dataclass(frozen=True)
class Sheet:
    summary: Summary
    rules: str  # their name
    lines: tuple[Entry, ...]


class Archive:
    """The stored games. A list leaves out those that cannot be read, and `problems` names them.

    Games are in the order that they began, whatever the clock said. Those in which nothing
    happened are never listed. The file is never written.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file_problem = ""
        self._unreadable: dict[int, str] = {}

    @property
    def problems(self) -> list[str]:
        """A sentence for each fault met so far."""
        sentences = [sentence for _, sentence in sorted(self._unreadable.copy().items())]
        return [self._file_problem, *sentences] if self._file_problem else sentences

    def summaries(self, limit: int = -1, before: int | None = None) -> list[Summary]:
        """The newest first. A limit of -1 means all."""
        with self.opened() as games:
            return _first(limit, self._summaries(games, before))

    def unfinished(self, limit: int = -1) -> list[Summary]:
        """The games that can be resumed, the newest first."""
        with self.opened() as games:
            return _first(limit, (game for game in self._summaries(games) if game.unfinished))

    def games(self, limit: int = -1) -> Iterator[tuple[Summary, History]]:
        """The newest `limit` games, oldest first, and only one in memory at a time."""
        with self.opened() as games:
            for listed in reversed(_first(limit, self._summaries(games))):
                with self._skipping(listed.id):
                    row = games.row(listed.id)
                    yield _summary(row.id, row.outline()), row.saved().history

    def score_sheets(self) -> Iterator[Sheet]:
        """Every game's score sheet, oldest first. Far quicker than `games`."""
        for row in self.rows():
            with self._skipping(row.id):
                outline = row.outline()
                if outline.sheet is None:
                    outline = row.with_saved(row.saved()).outline()
                if outline.played:
                    yield Sheet(_summary(row.id, outline), outline.rules, outline.sheet or ())

    def game(self, game_id: int) -> History:
        return self.row(game_id).saved().history

    def row(self, game_id: int) -> Row:
        with self.opened() as games:
            if game_id not in games.contents().games:
                raise FarkleError(tr("there is no game {game}", game=str(game_id)))
            try:
                return games.row(game_id)
            except Damaged:
                raise Damaged(f"game {game_id} is damaged") from None

    def contents(self) -> Contents:
        with self.opened() as games:
            return games.contents()

    def rows(self, replaying: bool = False) -> Iterator[Row]:
        """Every sound game, oldest first, the unplayed too. `replaying` them is a slower check."""
        with self.opened() as games:
            for game_id in games.contents().games:
                with self._skipping(game_id):
                    row = games.row(game_id)
                    row.outline()
                    if replaying:
                        row.saved()
                    yield row

    def check(self) -> list[str]:
        """Reads every game, and returns the problems."""
        for _ in self.games():
            pass
        return self.problems

    @contextmanager
    def opened(self) -> Iterator[Database]:
        """For many reads in a row, since an older file is upgraded in memory at each opening."""
        try:
            with reading(self._path) as (games, losses):
                self._file_problem = losses.in_words()
                yield games
        except (sqlite3.Error, OSError) as error:
            raise FarkleError(
                tr("{path}: cannot read the saved games ({cause})", path=self._path, cause=error)
            ) from None

    def _summaries(self, games: Database, before: int | None = None) -> Iterator[Summary]:
        listed = games.contents().games
        if before in listed:
            listed = listed[: listed.index(before)]
        elif before is not None:
            listed = tuple(game_id for game_id in listed if game_id < before)
        for game_id in reversed(listed):
            with self._skipping(game_id):
                outline = games.row(game_id).outline()
                if outline.played:
                    yield _summary(game_id, outline)

    @contextmanager
    def _skipping(self, game_id: int) -> Iterator[None]:
        try:
            yield
        except Damaged:
            self._unreadable[game_id] = tr("Game {game} is damaged", game=game_id)
        except NewerRelease:
            self._unreadable[game_id] = tr("Game {game} needs a newer release", game=game_id)


def _summary(game_id: int, outline: GameOutline) -> Summary:
    return Summary(
        game_id,
        outline.started,
        outline.scores,
        None if outline.drawn else outline.winner,
        outline.last_played,
        outline.departed,
        () if outline.drawn else outline.tied,
        outline.drawn,
    )


def _first(limit: int, summaries: Iterable[Summary]) -> list[Summary]:
    return list(itertools.islice(summaries, None if limit < 0 else limit))
