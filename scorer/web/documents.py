"""Games as the JSON and CSV that the page and its exports are made of."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from scorer.coach.odds import points_play
from scorer.core.history import History
from scorer.core.rules import as_table, sheet
from scorer.core.sheet import score_sheet
from scorer.store import codec
from scorer.store.journal import Summary
from scorer.table.corrections import last_roll, undo_preview
from scorer.web.snapshot import Snapshot

EXPORT_VERSION = 1
Games = Iterable[tuple[Summary, History]]


def game(history: History) -> dict[str, Any]:
    state = history.state
    return {
        "players": [
            {
                "name": player.name,
                "score": player.score,
                "on_board": player.on_board or not state.rules.entry,
                "last_turn": player.name in (state.last_turns or ()),
            }
            for player in state.players
        ],
        "player": state.player.name,
        "winner": state.winner,
        "to_beat": None if state.last_turns is None else state.leader.score,
        "rules": as_table(state.rules),
        "rule_sheet": sheet(state.rules),
        "sheet": [asdict(line) for line in score_sheet(history)],
    }


def live(snapshot: Snapshot) -> dict[str, Any]:
    history, view = snapshot.history, snapshot.view
    state, roll = history.state, last_roll(history)
    keeps = []
    for line in sorted(view.keeps, key=lambda line: -line.keep.points):
        keep, total = line.keep, state.carried + line.keep.points
        odds = line.risk is not None
        expected = (
            round(points_play(state.rules, state.least_bank).expected(total, keep.next))
            if odds
            else None
        )
        marks = {"selected": line.selected, "starred": line.starred}
        keeps.append(asdict(keep) | marks | {"risk": line.risk, "expected": expected})
    return game(history) | {
        "revision": snapshot.revision,
        "game_id": snapshot.game_id,
        "phase": view.kind,
        "title": view.title,
        "text": view.text,
        "advice": view.advice,
        "warning": snapshot.warning,
        "turn_total": view.total or 0,
        "dice": view.dice,
        "marked": view.marked,
        "fixable": roll is not None and roll.faces == view.dice,
        "keeps": keeps,
        "buttons": {"roll": view.roll, "bank": view.bank},
        "undo": undo_preview(history),
    }


def _json_parts(games: Games) -> Iterator[str]:
    yield f'{{"version": {EXPORT_VERSION}, "games": ['
    for number, (summary, history) in enumerate(games):
        document = {"id": summary.id, "started": _when(summary)} | game(history)
        del document["rule_sheet"]
        yield "," * bool(number) + json.dumps(document | {"events": codec.encode(history.events)})
    yield "]}\n"


def _csv_parts(games: Games) -> Iterator[str]:
    # Without the byte-order mark, Excel misreads names outside ASCII.
    yield "\ufeffgame,started,rules,turn,player,points,farkle,total,winner\r\n"
    for summary, history in games:
        text, head = io.StringIO(), [summary.id, _when(summary), _inert(history.state.rules.name)]
        for line in score_sheet(history):
            turn = "" if line.turn is None else line.turn + 1
            tail = [line.points, int(line.farkle), line.total, _inert(history.state.winner or "")]
            csv.writer(text).writerow([*head, turn, _inert(line.name), *tail])
        yield text.getvalue()


EXPORTS = {"json": _json_parts, "csv": _csv_parts}


def _inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else text


def _when(summary: Summary) -> str:
    return datetime.fromtimestamp(summary.started, UTC).isoformat(timespec="seconds")
