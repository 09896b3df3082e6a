"""Format 1 named its events otherwise, and left out the rules that it did not have."""

from functools import lru_cache
from typing import Any

from msgspec import Struct, convert

from scorer.core.errors import InvalidInput
from scorer.core.rules import KEYS, as_table, from_table
from scorer.formats.notation import NewerRelease, RuleValue

_RULES_WRITTEN = 28
_EVENTS = {  # for each event, its tag in format 2 and the fields that were always written
    "Rolled": ("roll", {"faces", "piggyback"}),
    "Kept": ("keep", {"faces"}),
    "Banked": ("bank", {"faces"}),
    "Forfeited": ("forfeit", {"farkle"}),
    "Joined": ("join", {"name"}),
    "Left": ("leave", {"name"}),
    "Renamed": ("rename", {"name", "to"}),
    "Reassigned": ("reassign", {"name"}),
    "Adjusted": ("adjust", {"name", "points", "turn"}),
}


class _Game(Struct):
    players: list[str]
    rules: dict[str, RuleValue] = {}
    events: tuple[dict[str, Any], ...] = ()
    undone: tuple[list[dict[str, Any]], ...] = ()


def in_format_2(values: object) -> dict[str, Any]:
    game = convert(values, _Game)
    if len(game.rules) > _RULES_WRITTEN and game.rules.keys() - {"preset", *KEYS}:
        raise NewerRelease("a game's rules")
    return {
        "version": 2,
        "players": game.players,
        "rules": _whole_rules(tuple(game.rules.items())),
        "events": list(map(_event, game.events)),
        "undone": [list(map(_event, step)) for step in game.undone],
    }


@lru_cache(maxsize=32)
def _whole_rules(items: tuple[tuple[str, RuleValue], ...]) -> dict[str, Any]:
    return as_table(from_table(dict(items)))


def _event(event: dict[str, Any]) -> dict[str, Any]:
    fields = event.copy()
    if (kind := str(fields.pop("type", None))) not in _EVENTS:
        raise InvalidInput(f"format 1 has no event {kind[:20]!r}")
    tag, written = _EVENTS[kind]
    if fields.keys() > written:
        raise NewerRelease("a game's events")
    if fields.keys() - written:  # damage can change a field's name, but adds none
        raise InvalidInput(f"a {tag} has the wrong fields")
    return {"is": tag} | fields
