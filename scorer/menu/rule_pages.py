"""The pages that choose a sheet and change its rules, made from the one list of rules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from scorer.core import sheet_names
from scorer.core.phrases import labelled
from scorer.core.rule import Rule, RuleKind, Value
from scorer.core.rules import PRESETS, RULES, Rules
from scorer.core.words import tr
from scorer.menu.entry import Dial
from scorer.menu.pages import CANCEL, Item, Page, back, pick


def ask_value(rule: Rule, now: Value, act: Callable[[Value], Page | None]) -> Page:
    """The rule's usual values but the present one, and a way to any other."""
    items: list[Item] = [
        (rule.shown(value), partial(act, value)) for value in rule.choices if value != now
    ]
    if rule.high - rule.low >= len(rule.choices):
        steps = (1, 5) if rule.kind is RuleKind.NUMBER else Dial.steps
        dial = Dial(rule.label, act, steps[0] if rule.low else 0, steps)
        items.append((tr("Another number"), partial(dial.page, now if isinstance(now, int) else 0)))
    return Page(labelled(rule.label, rule.shown(now)), (*items, CANCEL))


class RuleEditor:
    """The rules of the next game. A change holds at once, so going back loses none."""

    def __init__(self, rules: Rules, saved_sheets: Callable[[], Sequence[Rules]]) -> None:
        self.rules = self._sheet = rules
        self._saved_sheets = saved_sheets

    def page(self) -> Page:
        first: list[Item] = [
            (labelled(tr("Sheet"), sheet_names.title(self.rules.name)), self._sheets),
            (tr("Points for dice"), self._combinations),
        ]
        options = (rule for rule in RULES if not rule.dice)
        return self._list(tr("Next game's rules"), first, options, self.page)

    def _combinations(self) -> Page:
        possible = (rule for rule in RULES if 0 < rule.dice <= self.rules.dice)
        return self._list(tr("Points for dice"), [], possible, self._combinations)

    def _list(
        self, title: str, first: list[Item], rules: Iterable[Rule], this: Callable[[], Page]
    ) -> Page:
        items: list[Item] = [(tr("Done"), back), *first]

        def change(rule: Rule, cursor: int, value: Value) -> Page:
            changes: dict[str, Any] = {rule.key: value}
            changed = replace(self.rules, name=sheet_names.CHANGED, **changes)
            self.rules = self._sheet if changed == self._sheet else changed
            return this().stepped(cursor)

        for rule in rules:
            value, set_to = getattr(self.rules, rule.key), partial(change, rule, len(items))
            label = labelled(rule.label, rule.shown(value))
            if rule.kind is RuleKind.SWITCH:
                items.append((label, partial(set_to, not value)))
            else:
                items.append((label, partial(ask_value, rule, value, set_to)))
        return Page(title, tuple(items), redraw=this)

    def _sheets(self) -> Page:
        def take(sheet: Rules) -> Page:
            self.rules = self._sheet = sheet
            return self.page()

        saved = self._saved_sheets()
        own = [(sheet_names.own_title(sheet.name), sheet) for sheet in saved]
        presets = [(sheet_names.title(name), Rules.preset(name)) for name in PRESETS]
        notes = (
            *(sheet_names.about_own(s.dice, s.target, s.rounds) for s in saved),
            *map(sheet_names.about_preset, PRESETS),
        )
        return replace(pick(tr("Sheet"), own + presets, take), notes=notes)
