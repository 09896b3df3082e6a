"""The rule sheets that a phone may choose from, and rules as a phone sends them."""

from scorer.core import sheet_names
from scorer.core.errors import InvalidInput, InvalidRules
from scorer.core.rules import PRESETS, Rules, as_table, from_table
from scorer.web.snapshot import Table


def offered(table: Table) -> dict[str, Rules]:
    """By key, since a house sheet may bear the name of a preset."""
    house = {"house": table.house_rules} if table.house_rules else {}
    presets = {name: Rules.preset(name) for name in PRESETS}
    return house | presets | {f"saved:{name}": rules for name, rules in table.sheets().items()}


def described(table: Table) -> list[dict[str, str]]:
    def words(key: str, rules: Rules) -> dict[str, str]:
        if key in PRESETS:
            return {"title": sheet_names.title(key), "about": sheet_names.about_preset(key)}
        about = sheet_names.about_own(rules.dice, rules.target, rules.rounds)
        return {"title": sheet_names.own_title(rules.name), "about": about}

    return [{"key": key} | words(key, rules) for key, rules in offered(table).items()]


def rules_from(typed: object, table: Table) -> Rules:
    """From any rules and a `preset`, which may be any key that is offered."""
    if not isinstance(typed, dict):
        raise InvalidInput("rules must be an object")
    preset = str(typed.get("preset"))
    if preset not in PRESETS and (sheet := offered(table).get(preset)):
        typed = as_table(sheet) | typed | {"preset": "standard"}
    try:
        return from_table(typed)
    except InvalidRules as error:
        raise InvalidInput(error.labelled) from None
