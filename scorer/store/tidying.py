"""Deleting games and renaming players. Each is planned first, so that the owner can be told.

Planning only reads, and any thread may do it. A name that leaves the games also leaves the spare
copies, the files that were set aside, and the saved turns.
"""

import json
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from scorer.core import names, parsing
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.words import tr
from scorer.store.games.archive import Archive
from scorer.store.games.database import Database
from scorer.store.games.journal import Journal
from scorer.store.games.rows import Row
from scorer.store.state_dir import StateDir


@dataclass(frozen=True)
class Plan:
    """What will happen. `carry_out` returns whether the game on the table was changed by it."""

    carry_out: Callable[[Journal], bool]
    games: int = 0
    sheets: int = 0
    saved_turns: int = 0
    spare_files: int = 0
    merges: bool = False  # the new name already has a record
    left_out: int = 0  # sheets for which there is no room


def deleting_game(state: StateDir, game_id: int) -> Plan:
    archive = Archive(state.games)
    if game_id not in archive.contents().games:
        raise FarkleError(tr("there is no game {game}", game=str(game_id)))
    traces, leaving, staying = set(), set(), set[str]()
    for row in archive.rows():
        if row.id == game_id:
            play = row.play()
            traces, leaving = {f'"seed": {play.seed}'}, play.names
        elif row.outline().played:
            staying.update(map(names.key, row.outline().names))
    traces |= {json.dumps(name) for name in leaving if names.key(name) not in staying}

    def delete(games: Database) -> None:
        games.delete(game_id)

    return _erasing(state, delete, _saved_turns(state, traces), games=1)


def renaming_player(state: StateDir, name: str, to: str) -> Plan:
    """In every game. Where `to` already has a record, the two become one."""
    name, to = parsing.player_name(name), parsing.player_name(to)
    if not names.key(to):
        raise InvalidInput(tr("the name {name} has nothing to see", name=parsing.shown(to)))
    archive, count, merges = Archive(state.games), 0, False
    current, spellings = archive.contents().current, set[str]()
    # Remembered, so that carrying it out replays only a game that has moved on meanwhile.
    renamed = cache(lambda row: _renamed(row, name, to))
    for row in archive.rows():
        if row.outline().played or row.id == current:
            merges |= bool(names.find(to, row.outline().names))
            if found := _spellings(row, name):
                renamed(row)
                count, spellings = count + 1, spellings | found
    if not count:
        raise InvalidInput(tr("nobody called {name} has played", name=name))

    def rename(games: Database) -> None:
        for row in [row for row in games.sound_rows() if _spellings(row, name)]:
            games.put(renamed(row))

    turns = _saved_turns(state, set(map(json.dumps, spellings - {to})))
    plan = _erasing(state, rename, turns, games=count)
    return replace(plan, merges=merges and names.key(name) != names.key(to))


def forgetting_everything(state: StateDir) -> Plan:
    """Games, sheets and saved turns. The calibration and the settings stay."""

    def forget(games: Database) -> None:
        games.delete(*games.contents().games)

    try:
        sheets = len(state.sheets())
    except FarkleError:
        sheets = 0
    games, turns = len(Archive(state.games).summaries()), list(state.recordings.glob("*"))
    files = state.folder.glob(f"{state.sheets_file.name}*")
    return replace(_erasing(state, forget, turns, games, *files), sheets=sheets)


def _erasing(
    state: StateDir, work: Callable[[Database], None], turns: list[Path], games: int, *more: Path
) -> Plan:
    def set_aside() -> list[Path]:
        patterns = (f"{state.games.name}.{label}-*" for label in ("old", "damaged"))
        return [path for pattern in patterns for path in state.folder.glob(pattern)]

    def edit(stored: Database) -> None:
        current = stored.contents().current
        unplayed = (row.id for row in stored.sound_rows() if not row.outline().played)
        stored.delete(*set(unplayed) - {current})  # no list shows them, but they hold names
        work(stored)

    def carry_out(journal: Journal) -> bool:
        changed = journal.edit(edit, erasing=True)
        _remove([*turns, *set_aside(), *more])
        return changed

    return Plan(carry_out, games, saved_turns=len(turns), spare_files=len(set_aside()))


def _spellings(row: Row, name: str) -> set[str]:
    return {found for found in row.play().names if names.key(found) == names.key(name)}


def _renamed(row: Row, name: str, to: str) -> Row:
    saved = row.saved()
    sentence = tr("{name} and {other} both played in game {game}", name=name, other=to, game=row.id)
    there = [player.name for player in saved.history.state.everyone]
    if names.key(name) != names.key(to) and names.find(name, there) and names.find(to, there):
        raise InvalidInput(sentence)
    try:
        renamed = saved.renamed(dict.fromkeys(_spellings(row, name), to))
    except FarkleError:  # they sat together under names that one of them has since changed
        raise InvalidInput(sentence) from None
    return row.with_saved(renamed)


def _saved_turns(state: StateDir, traces: set[str]) -> list[Path]:
    """Those whose JSON holds any of these pieces of text."""
    files = state.recordings.glob("*/*.json")
    texts = ((file.parent, file.read_text("utf-8", "replace")) for file in files)
    return sorted({folder for folder, text in texts if any(trace in text for trace in traces)})


def _remove(paths: Iterable[Path]) -> None:
    try:
        for path in paths:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    except OSError as error:
        sentence = tr("{file} could not be deleted", file=path.name)
        raise FarkleError(f"{sentence} ({error.strerror})") from None
