"""A game as it would have been written had its players had other names from the start."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from msgspec import structs

from scorer.core import moves
from scorer.core.events import Event
from scorer.core.history import History

_NAME_FIELDS = ("name", "to")


def names_in(history: History) -> list[str]:
    """Every name that the game holds, in undone steps too, in the order that they first came."""
    later = names_of(history.events + sum(history.undone, ()))
    return list(dict.fromkeys([*(player.name for player in history.states[0].players), *later]))


def names_of(happened: Iterable[Event]) -> list[str]:
    return [name for event in happened for name in _name_fields(event).values()]


def renamed(history: History, names: Mapping[str, str]) -> History:
    """`names` are spelled as `names_in` gives them. Raises if two players would share one."""
    first = history.states[0]
    seated = [(names.get(player.name, player.name), player.computer) for player in first.players]
    computers = {name: computer for name, computer in seated if computer}
    start = moves.seated([name for name, _ in seated], first.rules, computers)
    played = History((start,)).replay(with_names(history.events, names))
    return replace(played, undone=tuple(with_names(step, names) for step in history.undone))


def with_names(happened: Iterable[Event], names: Mapping[str, str]) -> tuple[Event, ...]:
    def changed(event: Event) -> Event:
        new = {field: names[old] for field, old in _name_fields(event).items() if old in names}
        return structs.replace(event, **new) if new else event

    return tuple(map(changed, happened))


def _name_fields(event: Event) -> dict[str, str]:
    return {field: getattr(event, field) for field in _NAME_FIELDS if hasattr(event, field)}
