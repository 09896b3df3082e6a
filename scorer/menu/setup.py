"""The pages that set up a new game with no keyboard."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from scorer.core import moves, sheet_names
from scorer.core.computer import Computer
from scorer.core.phrases import labelled
from scorer.core.rules import Rules
from scorer.core.seating import MAX_PLAYERS
from scorer.core.words import tr
from scorer.menu.computers import ask_level, ask_who_plays
from scorer.menu.entry import ask_name
from scorer.menu.pages import CANCEL, Item, Page, pick
from scorer.menu.players import ask_seat, computer_name, free_names, guest_name
from scorer.menu.rule_pages import RuleEditor


def starting_with(names: Sequence[str], seat: int) -> list[str]:
    """The same order round the table, from another seat."""
    return [*names[seat:], *names[:seat]]


class Setup:
    """The players and rules of the next game. A change holds at once, so going back loses none."""

    def __init__(
        self,
        names: Sequence[str],
        computers: Mapping[str, Computer],
        editor: RuleEditor,
        known_names: Callable[[], Sequence[str]],
        start: Callable[[Sequence[str], Rules, Mapping[str, Computer]], Page | None],
    ) -> None:
        self._names, self._editor = list(names), editor
        self._computers = dict(computers)
        self._known_names, self._start = known_names, start

    def page(self) -> Page:
        names, rules = self._names, self._editor.rules
        items: list[Item] = [
            (tr("Start"), partial(self._start, names, rules, self._computers)),
            (
                labelled(tr("Rules"), sheet_names.title(sheet_names.called(rules))),
                self._editor.page,
            ),
        ]
        if len(names) > 1:
            items.append((labelled(tr("Who starts"), names[0]), self._who_starts))
        items += [(f"{n + 1}. {name}", partial(self._player, n)) for n, name in enumerate(names)]
        if len(names) < MAX_PLAYERS:
            items.append((tr("Add a player"), partial(self._ask_name, len(names))))
            items.append((tr("Add a guest"), partial(self._seated, [*names, guest_name(names)])))
            seat = partial(self._played_by, computer_name(names))
            items.append((tr("Add a computer"), partial(ask_level, seat)))
        return Page(tr("Players and rules"), (*items, CANCEL), redraw=self.page)

    def _seated(self, names: list[str]) -> Page:
        moves.start(names, self._editor.rules)  # refuses an empty or repeated name
        self._names = names
        self._computers = {name: self._computers[name] for name in names if name in self._computers}
        return self.page()

    def _played_by(self, name: str, computer: Computer | None) -> Page:
        self._computers.pop(name, None)
        if computer:
            self._computers[name] = computer
        return self._seated(list(dict.fromkeys([*self._names, name])))

    def _who_starts(self) -> Page:
        orders = (starting_with(self._names, seat) for seat in range(1, len(self._names)))
        return pick(tr("Who starts?"), ((order[0], order) for order in orders), self._seated)

    def _player(self, seat: int) -> Page:
        name, others = self._names[seat], self._names[:seat] + self._names[seat + 1 :]

        def move(to: int) -> Page:
            return self._seated([*others[:to], name, *others[to:]])

        items: list[Item] = [(tr("Change name"), partial(self._ask_name, seat))]
        if others:
            items.append((tr("Move"), partial(ask_seat, others, move, seat)))
            items.append((tr("Remove"), partial(self._seated, others)))
        seat_of, now = partial(self._played_by, name), self._computers.get(name)
        items.append((tr("Who plays"), partial(ask_who_plays, name, seat_of, now)))
        return Page(f"{seat + 1}. {name}", (*items, CANCEL))

    def _ask_name(self, seat: int) -> Page:
        def named(name: str) -> Page:
            computer = self._computers.get(self._names[seat]) if self._names[seat:] else None
            self._seated([*self._names[:seat], name, *self._names[seat + 1 :]])
            return self._played_by(name, computer)

        return ask_name(free_names(self._known_names(), self._names), named)
