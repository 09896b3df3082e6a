"""The pages that set up a new game with no keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from scorer.core import moves
from scorer.core.rules import PRESETS, Rules
from scorer.table.pages import Item, Page, ask_name, close, pick

_OPTIONS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "target": ("Target", (2000, 4000, 5000, 10_000)),
    "entry": ("First bank", (0, 300, 500, 1000)),
    "final_round": ("Final round", (False, True)),
    "farkle_penalty": ("3 farkles cost", (0, 500, 1000)),
    "piggyback": ("Piggyback", (False, True)),
    "six_of_a_kind_wins": ("Six alike wins", (False, True)),
}


@dataclass(frozen=True)
class Setup:
    names: tuple[str, ...]
    rules: Rules
    start: Callable[[Sequence[str], Rules], None]
    known_names: tuple[str, ...]
    house_rules: Rules | None = None

    def page(self) -> Page:
        items: list[Item] = [
            ("Start", partial(self.start, self.names, self.rules)),
            (f"Rules: {self.rules.name}", self.rules_page),
        ]
        items += [(f"{n + 1}. {name}", partial(self._seat, n)) for n, name in enumerate(self.names)]
        if len(self.names) < moves.MAX_PLAYERS:
            items.append(("Add a player", partial(self._ask, len(self.names))))
        return Page("New game", (*items, ("Cancel", close)))

    def rules_page(self, cursor: int = 0) -> Page:
        items: list[Item] = [("Done", self.page), (f"Sheet: {self.rules.name}", self._sheets)]
        for key, (label, values) in _OPTIONS.items():
            value = getattr(self.rules, key)
            following = next((v for v in values if v > value), values[0])
            changed = replace(self, rules=replace(self.rules, **{key: following}))
            shown = ("off", "on")[value] if isinstance(value, bool) else f"{value:,}"
            items.append((f"{label}: {shown}", partial(changed.rules_page, len(items))))
        return Page("Next game's rules", tuple(items), cursor)

    def _sheets(self) -> Page:
        sheets = [*filter(None, [self.house_rules]), *map(Rules.preset, PRESETS)]
        choices = ((rules.name, rules) for rules in sheets)
        return pick("Sheet", choices, lambda rules: replace(self, rules=rules).rules_page())

    def _seat(self, seat: int) -> Page:
        others = self.names[:seat] + self.names[seat + 1 :]
        items: list[Item] = [
            ("Change name", partial(self._ask, seat)),
            ("Goes first", replace(self, names=self.names[seat:] + self.names[:seat]).page),
        ]
        if others:
            items.append(("Remove", replace(self, names=others).page))
        return Page(self.names[seat], (*items, ("Back", self.page)))

    def _ask(self, seat: int) -> Page:
        def named(name: str) -> Page:
            names = (*self.names[:seat], name, *self.names[seat + 1 :])
            moves.start(names, self.rules)  # refuses an empty or repeated name
            return replace(self, names=names).page()

        return ask_name(free_names(self.known_names, self.names), named)


def free_names(known: Sequence[str], taken: Sequence[str]) -> list[str]:
    spare = next(name for n in range(len(taken) + 1, 99) if (name := f"Player {n}") not in taken)
    return [name for name in dict.fromkeys([*known, spare]) if name not in taken]
