import itertools
import random
import re
from collections import Counter

import pytest

from scorer import IllegalMove, InvalidInput, Rules, legal_keeps
from scorer.core.errors import InvalidRules
from scorer.core.events import Forfeited, Joined, Left
from scorer.core.rules import KEYS, RULES, RuleKind, as_table, from_table, sheet
from scorer.core.sheet import score_sheet
from scorer.core.state import BankBar
from tests.support.games import (
    FARKLE,
    STRAIGHT,
    THOUSAND,
    new,
    play,
    scored,
    scores,
    then,
    unruly_game,
)
from tests.support.paths import ROOT


def points(dice, **rules):
    keeps = legal_keeps(dice, Rules(**rules))
    return next((keep.points for keep in keeps if len(keep.dice) == len(dice)), 0)


def test_hot_dice_must_be_rolled_whatever_is_kept():
    game = new(must_roll_hot_dice=True)
    game.roll("111555")
    assert game.history.state.bank_bar is BankBar.HOT_DICE
    for keep in ("111555", "111"):
        game.keep(keep)
        with pytest.raises(IllegalMove, match="hot dice must be rolled"):
            game.bank()
    game.roll("523")
    assert game.bank() == 1050


def test_a_penalty_can_stop_at_zero():
    game = scored("Ann", 500, *["farkle"] * 3, farkle_penalty=1000, negative_scores=False)
    assert [line.points for line in score_sheet(game)] == [500, 0, 0, -500]


def test_six_ones_win_but_no_other_six():
    game = play(new(six_ones_win=True), "222222")
    assert game.winner is None
    game.roll("111111")
    assert game.winner == "Ben"


def test_an_exact_finish_bars_keeps_past_the_target_and_wins_at_once():
    game = play(new(exact_finish=True, target=1150), THOUSAND, FARKLE)
    assert [keep.points for keep in game.roll("111523")] == [150, 100, 50]
    with pytest.raises(IllegalMove, match=r"1 1 would pass the target of 1,150; legal keeps: 15,"):
        game.keep("11")
    game.bank()
    assert game.winner == "Ann"


def test_an_overshot_turn_is_lost_but_is_no_farkle():
    game = play(new("Ann", exact_finish=True, target=1100, farkle_penalty=500), THOUSAND)
    play(game, FARKLE, FARKLE, "222346")
    assert (game.scores, game.history.state.player.farkles) == ({"Ann": 1000}, 2)
    line = score_sheet(game.history)[-1]
    assert (line.overshot, line.farkle, line.points) == (True, False, 0)


def test_an_exact_finish_can_always_be_banked():
    assert play(new("Ann", "zilch", exact_finish=True, target=1100), THOUSAND, "123346").winner
    hot = {"exact_finish": True, "must_roll_hot_dice": True}
    assert play(new(target=1500, **hot), STRAIGHT).winner
    assert play(new(target=2000, **hot), "111555").scores["Ann"] == 1100


def test_a_piggyback_that_could_only_overshoot_is_not_offered():
    rules = {"exact_finish": True, "piggyback": True, "target": 1500}
    assert scored("Ann Ben", 500, 900, **rules).state.piggyback
    assert not scored("Ann Ben", 500, 1000, **rules).state.piggyback


@pytest.mark.parametrize(
    ("dice", "rules", "worth"),
    [
        ("33344", {"full_house": 1500}, 1500),
        ("33344", {"full_house": "+250"}, 550),
        ("333441", {"full_house": "+250"}, 650),
        ("11155", {"full_house": 750}, 1100),
        ("33333", {"full_house": 2500}, 2000),
        ("111122", {"full_house": 1500}, 1600),
        ("111122", {"full_house": 1500, "split_sets": False}, 0),
        ("2233", {"two_pairs": 250}, 250),
        ("22335", {"two_pairs": 250}, 300),
        ("2222", {"two_pairs": 1250}, 1000),
        ("22233", {"two_pairs": 250}, 0),
        ("1155", {"two_pairs": 250}, 300),
    ],
)
def test_the_further_combinations(dice, rules, worth):
    assert points(dice, **rules) == worth


@pytest.mark.parametrize("count", [4, 5, 6])
def test_two_pairs_save_just_the_rolls_that_hold_them(count):
    rules = Rules.preset("classic", two_pairs=250, full_house=1500)
    for roll in itertools.combinations_with_replacement(range(1, 7), count):
        sizes = sorted(Counter(roll).values())
        scores = 1 in roll or 5 in roll or sizes[-1] >= 3 or sizes.count(2) >= 2
        assert bool(legal_keeps(roll, rules)) == scores


def test_a_dead_throw_costs_on_top_of_the_farkle():
    game = play(new("Ann", dead_throw_penalty=100, farkle_penalty=500), FARKLE)
    for rolls in ((STRAIGHT, FARKLE), (THOUSAND, "234")):
        for roll in rolls:
            game.roll(roll)
    play(game, FARKLE, FARKLE, FARKLE)
    assert [line.points for line in score_sheet(game.history)] == [
        -100,
        -100,
        -500,
        -100,
        -100,
        -600,
    ]
    assert scores(scored("Ann", Forfeited(True), dead_throw_penalty=100)) == {"Ann": -100}


def test_a_game_of_rounds_has_no_target_and_a_tie_goes_to_the_first():
    game = scored("Ann Ben", 500, 2000, rounds=2, target=1000)
    assert (game.state.round, game.state.last_turns) == (2, {"Ann", "Ben"})
    game = then(game, 1500, "farkle")
    assert (game.state.winner, game.state.round) == ("Ben", 2)
    assert "Target" not in dict(sheet(game.state.rules))


def test_joining_and_leaving_in_the_last_round():
    assert scored("Ann Ben", 500, Joined("Cy"), 500, 600, rounds=1).state.winner == "Cy"
    assert scored("Ann Ben", 500, Left("Ben"), rounds=1).state.winner == "Ann"


@pytest.mark.parametrize(
    "rules",
    [
        {"exact_finish": True, "rounds": 5},
        {"dead_throw_penalty": 100, "no_score": 500},
        {"six_ones_win": True, "dice": 5},
        {"exact_finish": True, "target": 10_001},
        {"exact_finish": True, "farkle_penalty": 33},
        {"exact_finish": True, "entry": 500, "target": 300},
    ],
    ids="+".join,
)
def test_a_senseless_combination_is_refused_by_name(rules):
    with pytest.raises(InvalidRules) as refusal:
        Rules(**rules)
    assert all(key in str(refusal.value) for key in rules)
    assert "_" not in refusal.value.labelled


def test_the_house_rules_play_together():
    together = {"full_house": "+250", "two_pairs": 250, "dead_throw_penalty": 100}
    together |= {"must_roll_hot_dice": True, "negative_scores": False, "six_ones_win": True}
    for ending in ({"rounds": 3}, {"exact_finish": True, "target": 1000}):
        game = unruly_game(random.Random(1), Rules(**together, **ending), 400)
        assert game.state.turns > 3


def test_a_bad_value_is_named_by_its_label_for_players():
    with pytest.raises(InvalidRules, match=r"^farkle_penalty must be") as refusal:
        Rules(farkle_penalty="{}")
    assert refusal.value.labelled.startswith('"Third farkle in a row costs" must be a whole number')


def test_a_sheets_name_is_one_line():
    assert Rules(name="Gran's\r\nrules\0\u2028").name == "Gran's rules"


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.key)
def test_each_choice_is_legal_and_survives_a_table(rule):
    assert rule.default in rule.choices
    for choice in rule.choices:
        rules = Rules(**{rule.key: choice})
        assert as_table(from_table(as_table(rules)))[rule.key] == rule.read(str(choice)) == choice
    with pytest.raises(InvalidInput, match=rule.key):
        Rules(**{rule.key: 3 if rule.kind is RuleKind.SWITCH else rule.high + 1})


def test_the_docs_list_every_rule_with_its_default():
    page = (ROOT / "docs/players/rules.md").read_text()
    documented = {}
    for keys, defaults in re.findall(r"^\| `(.+?)` \| ([\w, ]+) \|.*\|$", page, re.MULTILINE):
        documented |= dict(zip(keys.split("`, `"), defaults.split(", "), strict=True))
    assert documented == {rule.key: str(rule.default).lower() for rule in RULES}
    assert set(KEYS) == set(as_table(Rules()))
