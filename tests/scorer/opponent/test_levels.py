"""How the levels choose, and what their dice are."""

import random
from collections import Counter
from functools import cache

import pytest

from scorer import Rules
from scorer.coach import duel
from scorer.coach.advice import Coach
from scorer.coach.records import fairness
from scorer.core import events
from scorer.core.computer import Computer, Level
from scorer.core.history import History
from scorer.opponent.dice import drawn
from scorer.opponent.levels import choose, is_exact
from scorer.opponent.play import next_move

coach_for = cache(Coach)
RULES = Rules(target=2000)
HOUSE_RULES = [
    {"min_bank": 350, "farkle_penalty": 500, "dead_throw_penalty": 100, "must_roll_hot_dice": True},
    {"exact_finish": True, "piggyback": True, "entry": 1000, "six_ones_win": True},
    {"rounds": 3, "piggyback": True, "dice": 5, "no_score": 500},
]


def position(level, roll, carried=0, mine=1000, theirs=1000, rules=RULES):
    """Hal is to choose, and Ann has just played."""
    history = History.begin(["Hal", "Ann"], rules, {"Hal": Computer(Level(level))})
    scores = events.Adjusted("Hal", mine), events.Adjusted("Ann", theirs)
    return history.then(*scores).state.but(roll=tuple(sorted(map(int, roll))), carried=carried)


def chosen(state):
    choice = choose(state, coach_for(state.rules))
    return "".join(map(str, choice.keep.dice)), "bank" if choice.bank else "roll"


@pytest.mark.parametrize("house_rules", HOUSE_RULES, ids=lambda rules: next(iter(rules)))
def test_every_level_plays_legally_to_the_end(house_rules):
    rules, rng = Rules(target=2000, **house_rules), random.Random(1)
    for seed in range(6):
        levels = rng.sample(list(Level), seed % 3 + 1)
        history = History.begin(levels, rules, {level: Computer(level) for level in levels})
        while not history.state.winner and history.state.turns < 200:
            history = history.then(next_move(history, coach_for(rules), seed))
        assert history.state.winner


@pytest.mark.parametrize(
    ("level", "roll", "carried", "move"),
    [
        ("casual", "155236", 0, ("155", "roll")),
        ("steady", "155236", 0, ("1", "roll")),
        ("casual", "12346", 300, ("1", "bank")),
        ("steady", "12346", 300, ("1", "roll")),
        ("casual", "523", 150, ("5", "bank")),
        ("casual", "15", 400, ("15", "roll")),
        ("steady", "523", 250, ("5", "bank")),
    ],
)
def test_casual_takes_all_that_scores_and_stops_sooner_than_steady(level, roll, carried, move):
    assert chosen(position(level, roll, carried)) == move


@pytest.mark.parametrize("level", Level)
def test_no_level_banks_a_loss_or_gambles_a_win(level):
    assert chosen(position(level, "12", 900, theirs=2000)) == ("1", "roll")  # that would only tie
    assert chosen(position(level, "123346", mine=1950, theirs=2000)) == ("1", "bank")


def test_steady_allows_for_the_penalty_of_a_third_farkle():
    state = position("steady", "1234", 200, rules=Rules(target=2000, farkle_penalty=500))
    twice = state.but(players=(state.player.but(farkles=2), state.players[1]))
    assert (chosen(state), chosen(twice)) == (("1", "roll"), ("1", "bank"))


def test_expert_plays_for_the_win_and_knows_when_that_is_exact():
    rules = Rules(target=2000, final_round=False)
    solved = Coach(rules, duel.solve(rules))
    behind, ahead = (position("expert", "1234", 600, 500, theirs, rules) for theirs in (1950, 0))
    assert [choose(state, solved).bank for state in (behind, ahead)] == [False, True]
    assert (is_exact(behind, solved), is_exact(behind, Coach(rules))) == (True, False)
    assert is_exact(position("steady", "1"), solved) is None


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("rolls", "rides"), [(["111555", "123346"], True), (["155236"], False)])
def test_a_piggyback_is_taken_only_if_it_pays(level, rolls, rides):
    rules = Rules(piggyback=True, entry=0, target=5000)
    history = History.begin(["Ann", "Hal"], rules, {"Hal": Computer(level)})
    history = history.then(events.Adjusted("Hal", 500), *map(events.Rolled, rolls))
    history = history.then(events.Banked(history.state.keep.dice))
    assert next_move(history, coach_for(rules), seed=0).piggyback == rides


def test_the_dice_are_fair_and_independent():
    rolls = [drawn(seed, 1, turn, n, 6) for seed in range(40) for turn in range(50) for n in (0, 1)]
    faces = Counter(face for roll in rolls for face in roll)
    assert fairness([faces[face] for face in range(1, 7)]).p_value > 0.01
    all_different = sum(len(set(roll)) == 6 for roll in rolls) / len(rolls)
    assert all_different == pytest.approx(720 / 6**6, abs=0.006)  # three standard errors
    assert len(set(rolls)) > 420  # of 462


@pytest.mark.parametrize("level", Level)
def test_a_choice_does_not_depend_on_the_dice_to_come(level):
    history = History.begin(["Hal", "Ann"], RULES, {"Hal": Computer(level)})
    history = history.then(events.Rolled("155236"))
    assert len({next_move(history, coach_for(RULES), seed) for seed in range(20)}) == 1
