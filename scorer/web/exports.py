"""Every stored game as CSV or JSON, a game at a time, so that any number fits in memory."""

import csv
import io
import json
from collections.abc import Iterator
from datetime import UTC, datetime

from scorer.core import events
from scorer.core.history import History
from scorer.core.words import language, tr
from scorer.store.games.archive import Archive, Summary
from scorer.web import documents

EXPORT_VERSION = 1
_COLUMNS = ("game", "started", "rules", "turn", "player", "points", "farkle", "total", "winner")
# Scripts rely on these names and fields, whatever the game calls them.
EVENTS: dict[type[events.Event], tuple[str, ...]] = {
    events.Rolled: ("Rolled", "faces", "piggyback"),
    events.Kept: ("Kept", "faces"),
    events.KeepImplied: ("Kept", "faces"),
    events.Banked: ("Banked", "faces"),
    events.Forfeited: ("Forfeited", "farkle"),
    events.Written: ("Written", "points", "farkle"),
    events.Skipped: ("Skipped",),
    events.Adjusted: ("Adjusted", "name", "points", "turn"),
    events.Joined: ("Joined", "name", "seat"),
    events.Reseated: ("Reseated", "name", "seat"),
    events.Left: ("Left", "name"),
    events.Reassigned: ("Reassigned", "name"),
    events.Renamed: ("Renamed", "name", "to"),
    events.Automated: ("Automated", "name", "level", "real_dice"),
    events.Ruled: ("Ruled", "player", "winner", "last_turns"),
    events.Retargeted: ("Retargeted", "target"),
}
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def json_parts(archive: Archive) -> Iterator[str]:
    yield f'{{"version": {EXPORT_VERSION}, "games": ['
    separator = ""
    for summary, history in archive.games():
        document = {"id": summary.id, "started": _when(summary)} | documents.game(history)
        del document["rule_sheet"]
        yield separator + json.dumps(document | {"events": list(_events(history))})
        separator = ","
    yield f'], "problems": {json.dumps(archive.problems)}}}\n'


def csv_parts(archive: Archive, for_excel: bool) -> Iterator[str]:
    """Where the comma is the decimal sign, Excel expects semicolons between the columns."""
    delimiter = ";" if for_excel and language().decimal == "," else ","
    # Without the byte-order mark, Excel misreads names outside ASCII.
    yield f"\ufeff{delimiter.join(_COLUMNS)}\r\n"
    for sheet in archive.score_sheets():
        summary, text = sheet.summary, io.StringIO()
        head = summary.id, _when(summary), _inert(sheet.rules)
        winner = _inert(summary.winner or "")
        csv.writer(text, delimiter=delimiter).writerows(
            (
                *head,
                "" if line.turn is None else line.turn + 1,
                _inert(line.name),
                line.points,
                int(line.farkle),
                line.total,
                winner,
            )
            for line in sheet.lines
        )
        yield text.getvalue()
    for problem in archive.problems:
        text = io.StringIO()
        row = {"rules": tr("Left out: {problem}", problem=problem)}
        csv.DictWriter(text, _COLUMNS, delimiter=delimiter).writerow(row)
        yield text.getvalue()


def _events(history: History) -> Iterator[documents.Document]:
    """Version 1 of the export shows a fixed die in its roll, and a correction as an adjustment."""
    players_by_turn: dict[int, int] = {}
    for before, event, after in history.played:
        if after.turns > before.turns and after.ending:
            players_by_turn[before.turns] = after.ending.player
        if isinstance(event, events.Corrected):
            player = players_by_turn[event.turn]
            old, new = (next(p for p in at.everyone if p.id == player) for at in (before, after))
            event = events.Adjusted(new.name, new.score - old.score, event.turn)
        name, *keys = EVENTS[type(event)]
        fields = {"type": name} | {key: getattr(event, key) for key in keys}
        if isinstance(event, events.Joined) and event.seat is None:
            del fields["seat"]
        yield fields


def _inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _when(summary: Summary) -> str:
    return datetime.fromtimestamp(summary.started, UTC).isoformat(timespec="seconds")
