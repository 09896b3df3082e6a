"""Games as the JSON that the routes give. docs/programmers/routes.md describes every field."""

import base64
import io
from dataclasses import asdict
from typing import Any

from PIL import Image

from scorer.coach import odds
from scorer.core import events, sheet_names
from scorer.core.history import History
from scorer.core.phrases import sentences
from scorer.core.rules import RULES, as_table, sheet
from scorer.core.sheet import Line, score_sheet
from scorer.core.state import State
from scorer.core.words import tr
from scorer.store.games.archive import Summary
from scorer.view import alone
from scorer.view.view import KeepLine, Kind, Thumbnail
from scorer.view.wording import Call, undo_preview
from scorer.web.snapshot import Snapshot

Document = dict[str, Any]


def game(history: History) -> Document:
    state = history.state
    return {
        "players": [
            {
                "id": player.id,
                "name": player.name,
                "score": player.score,
                "on_board": player.on_board,
                "last_turn": player.name in (state.last_turns or ()),
                "computer": player.computer and player.computer.level,
                "real_dice": bool(player.computer and player.computer.real_dice),
            }
            for player in state.contenders
        ],
        "columns": [
            {"id": p.id, "name": p.name, "score": p.score, "left": p in state.departed}
            for p in state.everyone
        ],
        "player": state.player.name,
        "player_id": state.player.id,
        "round": state.round,
        "winner": None if state.drawn else state.winner,
        "tied": () if state.drawn else state.tied,
        "drawn": state.drawn,
        "to_beat": None if state.last_turns is None else state.leader.score,
        "rules": as_table(state.rules) | {"name": sheet_names.called(state.rules)},
        "rule_sheet": sheet(state.rules),
        "sheet": [_line(line) for line in score_sheet(history)],
    }


def live(snapshot: Snapshot) -> Document:
    history, view = snapshot.history, snapshot.view
    state, roll = history.state, history.last_roll
    keeps = sorted(view.keeps, key=lambda line: -line.keep.points)
    return game(history) | {
        "revision": snapshot.revision,
        "game_id": snapshot.game_id,
        "sheet_title": sheet_names.title(sheet_names.called(state.rules)),
        "language": snapshot.language.code,
        "unfinished": history.started and not state.winner,
        "phase": view.kind,
        "title": view.title,
        "text": sentences(view.headline, view.receipt, view.text),
        "headline": view.headline,
        "prompt": view.text,
        "receipt": view.receipt,
        "advice": view.advice,
        "warning": snapshot.warning,
        "turn_total": view.total or 0,
        "rolls": sum(isinstance(event, events.Rolled) for event in history.events),
        "dice": view.dice,
        "dice_player": _thrower(snapshot),
        "marked": view.marked,
        "fixable": roll is not None and roll.faces == view.dice,
        "repeatable": history.repeatable_roll is not None,
        "keeps": [_keep(line, state) for line in keeps],
        "alone": snapshot.review and alone.as_values(history, snapshot.review),
        "by_hand": snapshot.by_hand,
        "counts": snapshot.counts,
        "buttons": {"roll": view.roll, "bank": view.bank},
        "answers": view.answers,
        "passed": view.passed,
        "undo": undo_preview(history),
        "redo": undo_preview(history.redo()) if history.undone else None,
    }


def display(snapshot: Snapshot) -> Document:
    """For paired browsers only: it may hold the pairing code, or the camera's picture."""
    view, picture = snapshot.shown, snapshot.shown.picture
    return {
        "page_open": snapshot.page_open,
        "title": view.title,
        "text": view.text,
        "hint": view.hint,
        "warning": view.warning,
        "dice": view.dice,
        "marked": view.marked,
        "items": view.items,
        "cursor": view.cursor,
        "typing": view.typing,
        "picture": picture and _data_url(picture),
        "crisp": bool(picture and picture.crisp),
        "roll": view.roll,
        "bank": view.bank,
        "tray": snapshot.tray,
        "corners": snapshot.corners,
    }


def summary(game: Summary) -> Document:
    keys = "id", "started", "scores", "departed", "winner", "tied", "drawn"
    return {key: getattr(game, key) for key in keys}


def call(made: Call) -> Document:
    return {
        "kind": made.kind,
        "player": made.player,
        "text": made.text,
        "every_roll": made.every_roll,
        "repeat": made.repeat,
    }


def rule_list() -> list[Document]:
    return [
        {
            "key": rule.key,
            "label": tr(rule.label),
            "kind": rule.kind,
            "choices": rule.choices,
            "scoring": rule.dice > 0,
        }
        for rule in RULES
    ]


def _data_url(picture: Thumbnail) -> str:
    image = Image.frombytes("RGB", (picture.width, picture.height), picture.rgb)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()


def _line(line: Line) -> Document:
    return {
        "turn": line.turn,
        "round": line.round,
        "player": line.player,
        "name": line.name,
        "points": line.points,
        "farkle": line.farkle,
        "overshot": line.overshot,
        "skipped": line.skipped,
        "corrected": line.corrected,
        "total": line.total,
        "winning_roll": line.roll if line.outright else None,
    }


def _keep(line: KeepLine, state: State) -> Document:
    expected = None if line.risk is None else round(odds.expected(state, line.keep))
    marks = {"selected": line.selected, "starred": line.starred}
    return asdict(line.keep) | marks | {"risk": line.risk, "expected": expected}


def _thrower(snapshot: Snapshot) -> str | None:
    """Dice that have ended a turn stay on show after play has passed on."""
    state, view = snapshot.history.state, snapshot.view
    if not view.dice:
        return None
    if view.kind in (Kind.FARKLE, Kind.WON) and state.ending:
        return state.ending.name
    return state.player.name
