"""A scoring sheet with its options. Rules are data: presets and house rules only set values.

Each rule is declared once, as a field of `Rules`. `RULES` lists those declarations for the file
reader, the command line, the menu, the phone's form and the docs.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Self

from scorer.core import parsing
from scorer.core.errors import InvalidRules
from scorer.core.rule import MAX_POINTS as MAX_POINTS
from scorer.core.rule import Rule as Rule
from scorer.core.rule import RuleKind as RuleKind
from scorer.core.rule import Value
from scorer.core.words import phrase, tr

_LONGEST_NAME = 40
_DOUBLING = {"four_of_a_kind": "x2", "five_of_a_kind": "x4", "six_of_a_kind": "x8"}
_OTHER_NAMES_OF_DOUBLING = ("10000", "tenthousand", "zehntausend", "diezmil", "dixmille")
_NO_SIXES = {"straight": 0, "three_pairs": 0, "two_triplets": 0}
PRESETS: dict[str, Mapping[str, object]] = {
    "standard": {},
    "doubling": {**_DOUBLING, "two_triplets": 0},
    "classic": {**_DOUBLING, **_NO_SIXES, "five_of_a_kind": "x3", "six_of_a_kind": "x4"},
    "zilch": {
        **_DOUBLING,
        "two_triplets": 0,
        "four_and_pair": 1500,
        "no_score": 500,
        "entry": 0,
        "min_bank": 300,
        "farkle_penalty": 500,
    },
    "greed": {**_NO_SIXES, "dice": 5, "entry": 300},
    "boxed": {"three_ones": 300, "four_and_pair": 1500},
    "kingdom-come": {
        **_DOUBLING,
        **_NO_SIXES,
        "straight": 1500,
        "low_straight": 500,
        "high_straight": 750,
        "entry": 0,
        "target": 4000,
        "final_round": False,
    },
}


def _declared(default: Value, label: str, kind: RuleKind, *choices: Value, **more: int) -> Any:
    described = {"label": label, "kind": kind, "choices": choices, **more}
    return field(default=default, metadata=described)


def _points(default: int, label: str, *choices: int, dice: int = 0) -> Any:
    return _declared(default, label, RuleKind.POINTS, *sorted({default, *choices}), dice=dice)


def _set(default: int, label: str, *multiples: str, dice: int) -> Any:
    return _declared(default, label, RuleKind.POINTS_OR_MULTIPLE, default, *multiples, dice=dice)


def _switch(default: bool, label: str) -> Any:
    return _declared(default, label, RuleKind.SWITCH, False, True)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the `standard` preset. A combination worth 0 is not played."""

    name: str = field(default="standard", compare=False)
    single_one: int = _points(100, phrase("A single 1"), 0, dice=1)
    single_five: int = _points(50, phrase("A single 5"), 0, dice=1)
    three_ones: int = _points(1000, phrase("Three 1s"), 300, dice=3)
    three_twos: int = _points(200, phrase("Three 2s"), 0, dice=3)
    three_threes: int = _points(300, phrase("Three 3s"), 0, dice=3)
    three_fours: int = _points(400, phrase("Three 4s"), 0, dice=3)
    three_fives: int = _points(500, phrase("Three 5s"), 0, dice=3)
    three_sixes: int = _points(600, phrase("Three 6s"), 0, dice=3)
    four_of_a_kind: int | str = _set(1000, phrase("Four of a kind"), "x2", dice=4)
    five_of_a_kind: int | str = _set(2000, phrase("Five of a kind"), "x3", "x4", dice=5)
    six_of_a_kind: int | str = _set(3000, phrase("Six of a kind"), "x4", "x8", dice=6)
    low_straight: int = _points(0, "1-2-3-4-5", 500, 750, dice=5)
    high_straight: int = _points(0, "2-3-4-5-6", 500, 750, dice=5)
    straight: int = _points(1500, "1-2-3-4-5-6", 0, 1000, 2500, 3000, dice=6)
    two_pairs: int = _points(0, phrase("Two pairs"), 250, 500, dice=4)
    three_pairs: int = _points(1500, phrase("Three pairs"), 0, 500, 750, 1000, dice=6)
    full_house: int | str = _declared(
        0, phrase("Full house"), RuleKind.POINTS_OR_BONUS, 0, "+250", 1500, dice=5
    )
    four_and_pair: int = _points(0, phrase("Four of a kind and a pair"), 1500, dice=6)
    two_triplets: int = _points(2500, phrase("Two triplets"), 0, dice=6)
    no_score: int = _points(0, phrase("All the dice with no score"), 500, dice=5)
    dice: int = _declared(6, phrase("Dice"), RuleKind.NUMBER, 5, 6, low=5, high=6)
    split_sets: bool = _switch(True, phrase("A set may be split"))
    extend_sets: bool = _switch(False, phrase("Later dice join a kept set"))
    entry: int = _points(500, phrase("First bank at least"), 0, 300, 1000)
    min_bank: int = _points(0, phrase("Every bank at least"), 300, 350)
    target: int = _declared(
        10_000, phrase("Target"), RuleKind.POINTS, 2000, 4000, 5000, 10_000, 15_000, 20_000, low=1
    )
    final_round: bool = _switch(True, phrase("Final round"))
    exact_finish: bool = _switch(False, phrase("Exact finish"))
    rounds: int = _declared(0, phrase("Rounds"), RuleKind.NUMBER, 0, 5, 10, 15, 20, high=1000)
    farkle_penalty: int = _points(0, phrase("Third farkle in a row costs"), 500, 1000)
    dead_throw_penalty: int = _points(0, phrase("A farkle with all the dice costs"), 100, 500, 1000)
    negative_scores: bool = _switch(True, phrase("Scores may go below 0"))
    must_roll_hot_dice: bool = _switch(False, phrase("Hot dice must be rolled"))
    six_of_a_kind_wins: bool = _switch(False, phrase("Six of a kind wins"))
    six_ones_win: bool = _switch(False, phrase("Six 1s win"))
    piggyback: bool = _switch(False, phrase("Piggyback"))

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", parsing.one_line(self.name)[:_LONGEST_NAME])
        for rule in RULES:
            object.__setattr__(self, rule.key, rule.read(getattr(self, rule.key)))
        _refuse_nonsense(self)

    @property
    def first_there_wins(self) -> bool:
        return not self.rounds and (self.exact_finish or not self.final_round)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Worked out once, since every roll looks up its keeps by the rules."""
        values = (getattr(self, rule.key) for rule in RULES)
        return hash(tuple(value for value in values if not isinstance(value, str)))

    @classmethod
    def preset(cls, name: str = "standard", /, **house_rules: object) -> Self:
        if "".join(filter(str.isalnum, str(name).casefold())) in _OTHER_NAMES_OF_DOUBLING:
            name = "doubling"
        name = parsing.one_of("preset", name, PRESETS)
        changes = {parsing.one_of("rule", key, KEYS): value for key, value in house_rules.items()}
        values: dict[str, Any] = {"name": name, **PRESETS[name], **changes}
        return cls(**values)


RULES = tuple(
    Rule(key=declared.name, default=getattr(Rules, declared.name), **declared.metadata)
    for declared in fields(Rules)
    if declared.metadata
)
RULE = {rule.key: rule for rule in RULES}
KEYS = ("name", *RULE)
_SETS = ("four_of_a_kind", "five_of_a_kind", "six_of_a_kind")
_TRIPLES = tuple(rule.key for rule in RULES if rule.dice == 3)


def from_table(table: Mapping[str, object]) -> Rules:
    """Rules from `{"preset": ..., rule: value, ...}`."""
    named = {parsing.one_of("rule", key, ("preset", *KEYS)): value for key, value in table.items()}
    return Rules.preset(str(named.pop("preset", "standard")), **named)


def as_table(rules: Rules) -> dict[str, Any]:
    return {key: getattr(rules, key) for key in KEYS}


def set_points(rules: Rules, face: int, count: int) -> int:
    """What `count` dice showing `face` are worth as one combination; 0 if nothing."""
    if count < 3:
        return {1: rules.single_one, 5: rules.single_five}.get(face, 0) if count == 1 else 0
    triple: int = getattr(rules, _TRIPLES[face - 1])
    value: int | str = triple if count == 3 else getattr(rules, _SETS[count - 4])
    return value if isinstance(value, int) else triple * int(value[1:])


def full_house_points(rules: Rules, face: int) -> int:
    """What three dice showing `face` are worth together with a pair; 0 if nothing."""
    value = rules.full_house
    return value if isinstance(value, int) else set_points(rules, face, 3) + int(value)


def wins_outright(rules: Rules, roll: parsing.Faces) -> bool:
    if len(roll) < 6 or roll[0] != roll[-1]:
        return False
    return rules.six_of_a_kind_wins or (rules.six_ones_win and roll[0] == 1)


def in_force(rules: Rules, rule: Rule) -> bool:
    """False for a combination that is not played, or an option that another overrides."""
    if rule.dice:
        return bool(getattr(rules, rule.key)) and rule.dice <= rules.dice
    if rule.key == "target":
        return not rules.rounds
    if rule.key == "final_round":
        return not rules.rounds and not rules.exact_finish
    return True


def sheet(rules: Rules) -> list[tuple[str, str]]:
    """Label and value of every combination in play, then of every option."""
    return [(tr(r.label), r.shown(getattr(rules, r.key))) for r in RULES if in_force(rules, r)]


def score_step(rules: Rules) -> int:
    """The largest number that divides the points of every combination."""
    worths = (getattr(rules, rule.key) for rule in RULES if rule.dice and in_force(rules, rule))
    # A multiple of a triple adds no new divisor.
    return math.gcd(*(int(worth) for worth in worths if not str(worth).startswith("x")))


def _refuse_nonsense(rules: Rules) -> None:
    def refuse(sentence: str, *keys: str, **values: int) -> InvalidRules:
        return InvalidRules(sentence, {key: RULE[key].label for key in keys}, **values)

    if not any(getattr(rules, rule.key) for rule in RULES if rule.dice in (1, 3)):
        raise refuse(phrase("these rules score no single and no three of a kind"))
    if rules.rounds and rules.exact_finish:
        sentence = phrase("{rule} needs a target, and with {second} there is none")
        raise refuse(sentence, "exact_finish", "rounds")
    if rules.dead_throw_penalty and rules.no_score:
        sentence = phrase("{rule} can never apply, because {second} scores that very throw")
        raise refuse(sentence, "dead_throw_penalty", "no_score")
    if rules.six_ones_win and rules.dice < 6:
        raise refuse(phrase("{rule} needs six dice, and {second} is 5"), "six_ones_win", "dice")
    if not rules.exact_finish:
        return
    for least in ("entry", "min_bank"):
        if getattr(rules, least) > rules.target:
            sentence = phrase("with {rule}, {second} cannot be above {third}")
            raise refuse(sentence, "exact_finish", least, "target")
    step = score_step(rules)
    for key in ("target", "farkle_penalty", "dead_throw_penalty"):
        if getattr(rules, key) % step:
            sentence = phrase(
                "with {rule}, {second} must be a multiple of {step}, as every score is"
            )
            raise refuse(sentence, "exact_finish", key, step=step)
