"""What each sheet is called at the table, and the line that explains it."""

from dataclasses import replace
from functools import cache
from typing import Any

from scorer.core.rules import PRESETS, Rules
from scorer.core.words import phrase, tr, trn

CHANGED = "house rules"  # the name of a sheet that is no longer what its own name says
_PRESETS = {
    "standard": (phrase("Standard"), phrase("The usual game: four of a kind is 1,000")),
    "doubling": (phrase("10,000 (doubling)"), phrase("Each die past three of a kind doubles it")),
    "classic": (phrase("Classic"), phrase("No straight and no three pairs")),
    "zilch": (phrase("Zilch"), phrase("Bank 300 or more; a third farkle costs 500")),
    "greed": (phrase("Greed"), phrase("Five dice, and a first bank of 300")),
    "boxed": (phrase("Boxed game"), phrase("As sold in shops: three 1s are 300")),
    "kingdom-come": (phrase("Kingdom Come"), phrase("From the video game: first to 4,000")),
}
_preset = cache(Rules.preset)


def called(rules: Rules) -> str:
    """Their name, unless it is that of a preset which they have been changed from."""
    changed = rules.name in PRESETS and rules != _preset(rules.name)
    return rules.name if rules.name and not changed else CHANGED


def changed(rules: Rules, **values: Any) -> Rules:
    """With those values. A saved sheet's name does not stay on rules that are no longer its own."""
    new = replace(rules, **values)
    return new if new == rules or rules.name in PRESETS else replace(new, name=CHANGED)


def title(name: str) -> str:
    if name in _PRESETS:
        return tr(_PRESETS[name][0])
    return tr("House rules") if name == CHANGED else name


def own_title(name: str) -> str:
    return tr("{name} (yours)", name=name) if name in _PRESETS else title(name)


def about_preset(name: str) -> str:
    return tr(_PRESETS[name][1])


def about_own(dice: int, target: int, rounds: int) -> str:
    if rounds:
        return trn(
            "Your own: {dice} dice, {count} round",
            "Your own: {dice} dice, {count} rounds",
            rounds,
            dice=dice,
        )
    return tr("Your own: {dice} dice, to {points}", dice=dice, points=target)
