"""One zip of the games and the saved sheets, which any box can add to its own."""

import heapq
import io
import math
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import msgspec
from msgspec import Raw, Struct

from scorer.core import renaming
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.events import Event
from scorer.core.rules import Rules, as_table
from scorer.core.words import tr
from scorer.formats.notation import NewerRelease, RuleValue, Versioned, checking, restored_rules
from scorer.store.files import sheets, zips
from scorer.store.files.textfile import read_bytes
from scorer.store.games.archive import Archive
from scorer.store.games.damage import Damaged
from scorer.store.games.database import Database
from scorer.store.games.journal import Journal
from scorer.store.games.rows import Row
from scorer.store.state_dir import StateDir
from scorer.store.tidying import Plan

VERSION = 1
MAX_BYTES = 20_000_000  # of the zip
MAX_UNPACKED = 100_000_000
_MAX_LINE = 4_000_000
_ABOUT, _GAMES = "farkle-backup.json", "games.jsonl"


class _About(Struct, forbid_unknown_fields=True):
    version: int
    games: int
    sheets: list[dict[str, RuleValue]]


class _Line(Struct, forbid_unknown_fields=True):
    outline: Raw
    play: Raw


@dataclass(frozen=True)
class Backup:
    data: bytes
    games: int
    sheets: int
    problems: list[str]  # what could not be read, and is left out


def make(state: StateDir) -> Backup:
    archive, data, count, problems = Archive(state.games), io.BytesIO(), 0, []
    try:
        tables = list(map(as_table, state.sheets().values()))
    except FarkleError as error:
        tables, problems = [], [str(error)]
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as backup:
        with backup.open(_GAMES, "w") as file:
            # One game that cannot be played through would have the whole zip refused.
            for row in (row for row in archive.rows(replaying=True) if row.outline().played):
                line = _Line(Raw(row.outline_json), Raw(row.play_json))
                file.write(msgspec.json.encode(line) + b"\n")
                count += 1
        backup.writestr(_ABOUT, msgspec.json.encode(_About(VERSION, count, tables)))
        unpacked = [member.file_size for member in backup.infolist()]
    zips.check_size(tr("the backup"), unpacked, MAX_UNPACKED)  # or it could never be restored
    return Backup(data.getvalue(), count, len(tables), archive.problems + problems)


def restoring(state: StateDir, data: bytes, source: str = "") -> Plan:
    """Checks the whole zip, and plans to add the games, later moves and sheets that are missing."""
    source = source or tr("the backup")
    zips.check_size(source, [len(data)], MAX_BYTES)
    found = zips.folders_with(zips.checked(data, source, MAX_UNPACKED), _ABOUT)
    if len(found) != 1:
        raise InvalidInput(tr("{file} is not a Farkle backup", file=source))
    with Archive(state.games).opened() as ours, _blaming(source):
        about = _about(found[0])
        their_sheets = list(map(restored_rules, about.sheets))
        news, renames = _missing(_rows(found[0], about.games), ours)
    news = [_under_our_names(row, renames) for row in news]
    new_sheets, left_out = _missing_sheets(state, their_sheets)

    def carry_out(journal: Journal) -> bool:
        changed = bool(news) and journal.edit(lambda games: _add(games, news), erasing=False)
        for sheet in _missing_sheets(state, new_sheets)[0]:
            state.save_sheet(sheet)
        return changed

    return Plan(carry_out, len(news), len(new_sheets), left_out=left_out)


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    try:
        yield
    except NewerRelease:
        sentence = tr("{file} is from a newer release; upgrade this one first", file=source)
        raise InvalidInput(sentence) from None
    except FarkleError as error:
        raise InvalidInput(tr("{file} is damaged ({cause})", file=source, cause=error)) from None


def _about(folder: zipfile.Path) -> _About:
    with checking(_ABOUT):
        text = read_bytes(folder / _ABOUT, _MAX_LINE)
        if msgspec.json.decode(text, type=Versioned).version > VERSION:
            raise NewerRelease(_ABOUT)
        return msgspec.json.decode(text, type=_About)


def _rows(folder: zipfile.Path, expected: int) -> Iterator[Row]:
    count = 0
    if (folder / _GAMES).is_file():
        with checking(_GAMES), (folder / _GAMES).open("rb") as file:
            while text := file.readline(_MAX_LINE):
                line, count = msgspec.json.decode(text, type=_Line), count + 1
                yield Row(count, bytes(line.outline), bytes(line.play))
    if count != expected:
        raise InvalidInput(f"{_GAMES} holds {count} games of {expected}")


def _missing(theirs: Iterator[Row], games: Database) -> tuple[list[Row], dict[str, str]]:
    """The games that we lack or they played on, and what we have since called their players."""
    news, renames, ours = {}, {}, _numbers_by_uid(games)
    for row in theirs:
        uid = row.outline().uid
        if uid in ours:
            mine = games.row(ours[uid])
            pairs = zip(row.play().game.players, mine.play().game.players, strict=False)
            renames.update({old: new for old, new in pairs if old != new})
            if not _goes_further(row, mine):
                continue
        news[uid] = row.with_saved(row.saved())  # which plays it through, and trusts no outline
    return list(news.values()), renames


def _numbers_by_uid(games: Database) -> dict[str, int]:
    """Damage here is no fault of the backup's. It is mended before anything is added."""
    numbers = {}
    for game_id in games.contents().games:
        with suppress(Damaged):
            numbers[games.row(game_id).outline().uid] = game_id
    return numbers


def _goes_further(theirs: Row, ours: Row) -> bool:
    """Moves that were undone here are not missing."""
    mine, other = ours.play().game, theirs.play().game
    length = len(mine.events)
    if mine.undone or len(other.events) <= length:
        return False
    return _nameless(other.events[:length]) == _nameless(mine.events)


def _nameless(happened: Sequence[Event]) -> tuple[Event, ...]:
    return renaming.with_names(happened, dict.fromkeys(renaming.names_of(happened), ""))


def _under_our_names(row: Row, renames: dict[str, str]) -> Row:
    if renames.keys() & row.play().names:
        with suppress(FarkleError):  # both names sat in this game, so it keeps them
            return row.with_saved(row.saved().renamed(renames))
    return row


def _missing_sheets(state: StateDir, theirs: list[Rules]) -> tuple[list[Rules], int]:
    """Those that there is room for, and how many there is none for. Ours keep their names."""
    try:
        ours = list(state.sheets())
    except NewerRelease:
        raise
    except InvalidInput:
        ours = []  # saving a sheet sets the damaged file aside
    new = [sheet for sheet in theirs if sheets.may_be_named(sheet.name, besides=ours)]
    room = sheets.MAX_SHEETS - len(ours)
    return new[:room], len(new[room:])


def _add(games: Database, news: list[Row]) -> None:
    """New games take new numbers, and their places by date. Each side keeps its own order."""
    contents, ours, dates, added = games.contents(), {}, {}, list[int]()
    for row in games.sound_rows():
        outline = row.outline()
        ours[outline.uid], dates[row.id] = row.id, outline.started if outline.played else math.inf
    for row in news:
        outline = row.outline()
        if outline.uid not in ours:
            added.append(game_id := contents.last + len(added) + 1)
            dates[game_id] = outline.started
            games.put(replace(row, id=game_id))
        elif _goes_further(row, games.row(ours[outline.uid])):
            games.put(replace(row, id=ours[outline.uid]))
    in_order = heapq.merge(contents.games, added, key=lambda game_id: dates.get(game_id, 0))
    games.set_contents(contents.with_games(in_order))
