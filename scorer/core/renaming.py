"""A game as it would have been written had its players had other names from the start."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorer.core import moves
from scorer.core.events import Event
from scorer.core.history import History

_NAME_FIELDS = ("name", "to")


def names_in(history: History) -> list[str]:
    """Every name that the game holds, in undone steps too, in the order that they first came."""
    happened = history.events + sum(history.undone, ())
    later = (name for event in happened for name in _names_of(event).values())
    return list(dict.fromkeys([*(player.name for player in history.states[0].players), *later]))


def renamed(history: History, names: Mapping[str, str]) -> History:
    """`names` are spelled as `names_in` gives them. Raises if two players would share one."""

    def changed(happened: Iterable[Event]) -> tuple[Event, ...]:
        return tuple(_with_names(event, names) for event in happened)

    first = history.states[0]
    seated = [(names.get(player.name, player.name), player.computer) for player in first.players]
    computers = {name: computer for name, computer in seated if computer}
    start = moves.seated([name for name, _ in seated], first.rules, computers)
    played = History((start,)).replay(changed(history.events))
    return replace(played, undone=tuple(map(changed, history.undone)))


def _with_names(event: Event, names: Mapping[str, str]) -> Event:
    new = {field: names[old] for field, old in _names_of(event).items() if old in names}
    return replace(event, **new) if new else event  # type: ignore[arg-type]


def _names_of(event: Event) -> dict[str, str]:
    return {field: getattr(event, field) for field in _NAME_FIELDS if hasattr(event, field)}
