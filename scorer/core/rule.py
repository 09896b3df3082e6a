"""The description of one rule: how its value is read from a person, and shown to one."""

import re
from dataclasses import dataclass
from enum import StrEnum

from scorer.core import parsing
from scorer.core.errors import InvalidInput, InvalidRules
from scorer.core.words import number, phrase, tr

MAX_POINTS = 1_000_000
Value = bool | int | str


class RuleKind(StrEnum):
    SWITCH = "switch"
    NUMBER = "number"
    POINTS = "points"
    POINTS_OR_MULTIPLE = "points_or_multiple"  # of the triple: "x2"
    POINTS_OR_BONUS = "points_or_bonus"  # on top of the triple: "+250"


_MUST_BE = {
    RuleKind.SWITCH: phrase("{rule} must be true or false, not {typed}"),
    RuleKind.NUMBER: phrase("{rule} must be a whole number from {low} to {high}, not {typed}"),
    RuleKind.POINTS_OR_MULTIPLE: phrase(
        "{rule} must be a whole number from {low} to {high},"
        ' or a multiple of the triple such as "x2", not {typed}'
    ),
    RuleKind.POINTS_OR_BONUS: phrase(
        "{rule} must be a whole number from {low} to {high},"
        ' or the triple and a bonus such as "+250", not {typed}'
    ),
}


@dataclass(frozen=True)
class Rule:
    """One line of a rule sheet, as a file, a menu or a form needs to know it."""

    key: str
    label: str
    kind: RuleKind
    choices: tuple[Value, ...]  # the usual values, for a menu; any from `low` to `high` is legal
    default: Value
    dice: int = 0  # how many a scoring combination takes; 0 for an option
    low: int = 0
    high: int = MAX_POINTS

    def read(self, typed: object) -> Value:
        try:
            return self._read(typed)
        except InvalidInput:
            values = {"low": self.low, "high": self.high, "typed": parsing.shown(typed)}
            sentence = _MUST_BE.get(self.kind, _MUST_BE[RuleKind.NUMBER])
            raise InvalidRules(sentence, {self.key: self.label}, **values) from None

    def shown(self, value: Value) -> str:
        if isinstance(value, str):
            return tr("the triple {change}", change=value)
        if value is True:
            return tr("on")
        return number(value) if value else tr("off")

    def _read(self, typed: object) -> Value:
        if self.kind is RuleKind.SWITCH:
            return typed if isinstance(typed, bool) else parsing.switch(self.key, typed)
        if type(typed) is int and self.low <= typed <= self.high:
            return typed
        text = str(typed).strip().lower()
        times = re.fullmatch(r"[x*\u00d7] ?([1-9]\d?)|([1-9]\d?) ?x", text)
        if self.kind is RuleKind.POINTS_OR_MULTIPLE and times:
            return f"x{times[1] or times[2]}"
        if self.kind is RuleKind.POINTS_OR_BONUS and text.startswith("+"):
            return f"+{parsing.whole_number(self.key, text[1:], 0, self.high)}"
        if self.low == 0 and text in ("-", "off", "no", "false"):
            return 0
        return parsing.whole_number(self.key, typed, self.low, self.high)
