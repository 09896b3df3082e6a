"""Par, the personal best, and the choices that left points behind."""

import random
import statistics

import pytest

from scorer import Game, Rules
from scorer.coach import solo
from scorer.coach.turn import solver
from scorer.core import events, moves

RULES = Rules(target=2000)


def played(*turns, name="Ann", rules=RULES):
    """Each turn is its rolls, and is banked if it is not a farkle."""
    game = Game([name], rules)
    for turn in turns:
        if [game.roll(roll) for roll in turn.split()][-1]:
            game.bank()
    return game.history


def test_where_only_the_first_bank_counts_par_is_one_over_its_chance():
    rules = Rules(target=500)
    assert solo.Solo(rules).par == pytest.approx(1 / solver(rules, 50).reach(10)[-1], abs=1e-4)


@pytest.mark.parametrize("rules", [RULES, Rules(target=1500, exact_finish=True, min_bank=300)])
def test_par_is_what_the_solvers_own_play_averages(rules):
    solved, rng, choices, counts = solo.Solo(rules), random.Random(0), {}, []
    for _ in range(600):
        state = moves.start(["Ann"], rules)
        while not state.winner:
            dice = rng.choices(range(1, 7), k=state.keep.next if state.keep else 6)
            state = moves.apply(state, events.Rolled(tuple(dice)))
            if state.roll:
                key = state.player.score, state.carried, state.roll
                if key not in choices:
                    worths = solved.worths(state)
                    choices[key] = max(worths, key=worths.get)
                keep, banks = choices[key]
                state = moves.apply(state, (events.Banked if banks else events.Kept)(keep))
        counts.append(state.turns)
    error = statistics.stdev(counts) / len(counts) ** 0.5
    assert solved.exact
    assert statistics.fmean(counts) == pytest.approx(solved.par, abs=3 * error)


def test_a_rule_that_is_not_modelled_makes_par_approximate():
    assert not solo.Solo(Rules(target=500, farkle_penalty=500)).exact


def test_a_timid_bank_is_named_and_a_bank_that_finishes_is_not():
    review = solo.review(played("111234", "123346", "666234", "112346 1234"), ())
    (slip,) = review.slips
    assert (slip.round, slip.banked, slip.better_keep, slip.better_banked) == (2, True, (1,), False)
    assert 250 < review.points_left < 400  # five dice on 100 are worth about 400


def test_the_best_is_ones_own_on_the_same_rules_and_unaided():
    quick = "111234", "111234"
    others = [
        played("223346", "223346", *quick),
        played("223346", *quick, name="ANN"),
        played(*quick, name="Ben"),
        played(*quick, rules=Rules(target=1500)),
        played("111234"),
        played("111234").then(events.Adjusted("Ann", 1000)),
    ]
    assert solo.review(played(), others).best == 3
    assert solo.review(played(), others[2:]).best is None
