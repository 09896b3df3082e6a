"""The pages that change who is playing, where they sit and whose turn it is."""

from collections.abc import Callable, Sequence
from functools import partial

from scorer.core import events
from scorer.core.computer import Computer
from scorer.core.errors import IllegalMove
from scorer.core.seating import MAX_PLAYERS
from scorer.core.state import Player
from scorer.core.words import tr
from scorer.menu.computers import ask_level, ask_who_plays
from scorer.menu.entry import ask_name
from scorer.menu.pages import CANCEL, Item, Page, pick
from scorer.menu.starting import who_starts
from scorer.referee.referee import Referee


def _numbered(name: str, besides: int = MAX_PLAYERS) -> list[str]:
    return [f"{name} {n}".removesuffix(" 1") for n in range(1, besides + 2)]


def _absent(names: Sequence[str], taken: Sequence[str]) -> list[str]:
    present = {name.casefold() for name in taken}
    return [name for name in dict.fromkeys(names) if name.casefold() not in present]


def unnamed(count: int) -> list[str]:
    return [tr("Player {number}", number=seat + 1) for seat in range(count)]


def guest_name(taken: Sequence[str]) -> str:
    return _absent(_numbered(tr("Guest"), len(taken)), taken)[0]


def computer_name(taken: Sequence[str]) -> str:
    return _absent(_numbered(tr("Computer")), taken)[0]


def free_names(known: Sequence[str], taken: Sequence[str]) -> list[str]:
    """People who have played before and are not playing now. A past guest is nobody known."""
    nobody = [*_numbered(tr("Guest")), *_numbered(tr("Computer")), *unnamed(MAX_PLAYERS)]
    return _absent(known, [*taken, *nobody])


def ask_seat(others: Sequence[str], act: Callable[[int], Page | None], now: int | None) -> Page:
    """Offers each place among the others, but the one that the player has `now`, if any."""
    labels = [tr("First"), *(tr("After {name}", name=other) for other in others)]
    seats = [seat for seat in range(len(labels)) if seat != now]
    if now is None:
        seats.insert(0, seats.pop())
    return pick(tr("Which seat?"), ((labels[seat], seat) for seat in seats), act)


class Players:
    """Changes to the players of the game in progress."""

    def __init__(self, referee: Referee, known_names: Callable[[], Sequence[str]]) -> None:
        self._referee, self._known_names = referee, known_names
        self._state = referee.history.state
        self._names = [player.name for player in self._state.players]

    def page(self) -> Page:
        skip = partial(self._referee.play, events.Skipped())
        items: list[Item] = [
            (tr("Skip {name}", name=self._state.player.name), skip),
            (tr("Who starts"), partial(who_starts, self._referee)),
            (tr("Add a guest"), self._add_guest),
            (tr("Add a player"), self._add),
            (tr("Move a player"), self._move),
            (tr("Reassign the turn"), self._give_turn),
            (tr("Rename a player"), self._rename),
            (tr("Remove a player"), self._remove),
            (tr("Add a computer"), self._add_computer),
            (tr("Who plays"), self._who_plays),
        ]
        return Page(tr("Players"), (*items, CANCEL))

    def _add(self) -> Page:
        def seat(name: str) -> Page:
            self._referee.history.then(events.Joined(name))  # refuses a name that is taken
            return ask_seat(self._names, partial(self._join, name), now=None)

        self._referee.history.then(events.Joined(guest_name(self._names)))  # is there room now?
        return ask_name(free_names(self._known_names(), self._names), seat)

    def _add_guest(self) -> None:
        self._join(guest_name(self._names), None)

    def _move(self) -> Page:
        def seat(name: str) -> Page:
            others = [other for other in self._names if other != name]
            moved = partial(events.Reseated, name)
            return ask_seat(
                others, lambda to: self._referee.play(moved(to)), self._names.index(name)
            )

        return pick(tr("Move whom?"), ((name, name) for name in self._names), seat)

    def _give_turn(self) -> Page:
        seat = self._state.seat
        waiting = self._names[seat + 1 :] + self._names[:seat]
        choices = ((name, events.Reassigned(name)) for name in waiting)
        return pick(tr("Whose turn?"), choices, self._referee.play)

    def _join(self, name: str, seat: int | None) -> None:
        self._referee.play(events.Joined(name, seat))

    def _automate(self, name: str, computer: Computer | None) -> None:
        level, real_dice = (computer.level, computer.real_dice) if computer else (None, False)
        self._referee.play(events.Automated(name, level, real_dice))

    def _add_computer(self) -> Page:
        def seat(computer: Computer | None) -> None:
            self._join(name, None)
            self._automate(name, computer)

        name = computer_name(self._names)
        self._referee.history.then(events.Joined(name))  # is there room now?
        return ask_level(seat)

    def _who_plays(self) -> Page:
        def ask(player: Player) -> Page:
            return ask_who_plays(player.name, partial(self._automate, player.name), player.computer)

        return pick(tr("Which seat?"), ((p.name, p) for p in self._state.players), ask)

    def _remove(self) -> Page:
        if self._state.roll:
            raise IllegalMove(tr("players join or leave between turns"))
        choices = ((name, events.Left(name)) for name in self._names)
        return pick(tr("Who leaves?"), choices, self._referee.play)

    def _rename(self) -> Page:
        def rename(name: str) -> Page:
            free = free_names(self._known_names(), self._names)
            return ask_name(free, lambda to: self._referee.play(events.Renamed(name, to)))

        return pick(tr("Rename whom?"), ((name, name) for name in self._names), rename)
