"""The rule sheets that a phone may choose from, and rules as a phone sends them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorer.core import sheet_names
from scorer.core.errors import InvalidInput, InvalidRules
from scorer.core.rules import PRESETS, Rules, as_table, from_table
from scorer.web.snapshot import Table


def readable(table: Table) -> dict[str, Rules]:
    """The saved sheets. A damaged file stops no game, and saving a sheet sets it aside."""
    try:
        return table.sheets()
    except InvalidInput:
        return {}


def offered(table: Table, saved: Mapping[str, Rules]) -> dict[str, Rules]:
    """By key, since a house sheet may bear the name of a preset."""
    house = {"house": table.house_rules} if table.house_rules else {}
    presets = {name: Rules.preset(name) for name in PRESETS}
    return house | presets | {f"saved:{name}": rules for name, rules in saved.items()}


def described(sheets: Mapping[str, Rules]) -> list[dict[str, str]]:
    def words(key: str, rules: Rules) -> dict[str, str]:
        if key in PRESETS:
            return {"title": sheet_names.title(key), "about": sheet_names.about_preset(key)}
        about = sheet_names.about_own(rules.dice, rules.target, rules.rounds)
        return {"title": sheet_names.own_title(rules.name), "about": about}

    return [{"key": key} | words(key, rules) for key, rules in sheets.items()]


def rules_from(typed: Mapping[str, object], sheets: Mapping[str, Rules]) -> Rules:
    """From any rules and a `preset`, which may be the key of any of the sheets."""
    preset = str(typed.get("preset"))
    if preset not in PRESETS and preset in sheets:
        typed = {**as_table(sheets[preset]), **typed, "preset": "standard"}
    try:
        return from_table(typed)
    except InvalidRules as error:
        raise InvalidInput(error.labelled) from None


def truly_named(rules: Rules, known: Iterable[Rules]) -> Rules:
    """Rules that differ from the sheet whose name they bear are only house rules."""
    namesakes = [sheet for sheet in known if sheet.name == rules.name]
    if namesakes and rules not in namesakes:
        return replace(rules, name=sheet_names.CHANGED)
    return rules
