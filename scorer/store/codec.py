"""Games, and what the referee remembers, as JSON values."""

from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from typing import Any, get_args

from scorer.core.events import Event
from scorer.core.history import History
from scorer.core.rules import as_table, from_table
from scorer.table.situation import Answer, Outcome, Phase, Piece, Place, Question, Situation

_TYPES: dict[str, Any] = {
    kind.__name__: kind
    for kind in (*get_args(Event), Situation, Piece, Outcome, Answer, Question, Phase, Place)
}
# What decoding raises on text that is not ours.
GARBLED = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Saved:
    history: History
    situation: Situation | None = None
    question: Question | None = None


def encode(value: Any) -> Any:
    if isinstance(value, Enum):
        return {"type": type(value).__name__, "value": value.value}
    if is_dataclass(value):
        members = {field.name: encode(getattr(value, field.name)) for field in fields(value)}
        return {"type": type(value).__name__, **members}
    return [encode(item) for item in value] if isinstance(value, tuple) else value


def decode(value: Any) -> Any:
    if isinstance(value, dict):
        return _TYPES[value["type"]](**{k: decode(v) for k, v in value.items() if k != "type"})
    return tuple(map(decode, value)) if isinstance(value, list) else value


def encode_start(history: History) -> dict[str, Any]:
    first = history.states[0]
    return {"players": [player.name for player in first.players], "rules": as_table(first.rules)}


def encode_table(saved: Saved) -> dict[str, Any]:
    parts = {
        "situation": saved.situation,
        "question": saved.question,
        "undone": saved.history.undone,
    }
    return {key: encode(value) for key, value in parts.items()}


def encode_game(saved: Saved) -> dict[str, Any]:
    return (
        encode_start(saved.history) | encode_table(saved) | {"events": encode(saved.history.events)}
    )


def decode_game(game: dict[str, Any]) -> Saved:
    played = History.begin(game["players"], from_table(game.get("rules", {})))
    played = played.then(*decode(game.get("events", [])))
    history = History(played.states, played.events, decode(game.get("undone", [])))
    return Saved(history, decode(game.get("situation")), decode(game.get("question")))
