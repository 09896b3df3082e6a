import itertools
import random
import time
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from scorer import Rules, legal_keeps
from scorer.coach import duel, story
from scorer.coach.advice import Coach
from scorer.coach.odds import long_run, points_play
from scorer.core import events
from scorer.core.history import History
from scorer.core.state import Player
from scorer.store import duels
from scorer.table.present import present
from tests.table import Table


@pytest.mark.parametrize(
    ("preset", "per_turn", "bank_from"),
    [
        ("standard", 593.577100, [350, 250, 450, 1050, 3100, 18200]),
        ("doubling", 582.317214, [350, 250, 450, 1050, 3100, 17750]),
        ("classic", 486.081866, [300, 250, 400, 1000, 3050, 10900]),
        ("boxed", 542.063244, [300, 250, 400, 950, 2800, 16800]),
        ("kingdom-come", 564.437620, [300, 250, 450, 1050, 3400, 12950]),
    ],
)
def test_single_turn_figures(preset, per_turn, bank_from):
    play = points_play(Rules.preset(preset))
    assert (round(play.per_turn, 6), play.bank_from()) == (per_turn, bank_from)


def test_zilch_in_the_long_run():
    assert round(long_run(Rules.preset("zilch")), 3) == 620.855


def test_the_published_first_player_advantage():
    rules = Rules(straight=2500, four_and_pair=1500, two_triplets=0, entry=0, final_round=False)
    assert round(float(duel.solve(rules).table[0, 0]), 4) == 0.5325


def brute_force(rules):
    """Plain value iteration over every roll and keep, sharing no code with the solver."""
    rolls = {
        n: Counter(
            frozenset((k.points, k.next) for k in legal_keeps(r, rules))
            for r in itertools.product(range(1, 7), repeat=n)
        )
        for n in range(1, rules.dice + 1)
    }

    def least(score):
        return max(rules.min_bank, 0 if score else rules.entry)

    @cache
    def passes(need, n):
        def best(keeps):
            return max((1 if p >= need else passes(need - p, left) for p, left in keeps), default=0)

        return sum(ways * best(keeps) for keeps, ways in rolls[n].items()) / 6**n

    def banked(total, theirs):
        if total < rules.target:
            return 1 - win[theirs, total]
        return 1 - rules.final_round * passes(max(total - theirs + 50, least(theirs)), rules.dice)

    @cache
    def worth(mine, theirs, held, n):
        bank = banked(mine + held, theirs) if held and held >= least(mine) else -1
        if mine + held >= rules.target + (4000 if rules.final_round else 500):
            return bank

        def best(keeps):
            return max(
                (worth(mine, theirs, held + p, left) for p, left in keeps),
                default=1 - win[theirs, mine],
            )

        return max(bank, sum(ways * best(keeps) for keeps, ways in rolls[n].items()) / 6**n)

    win = dict.fromkeys(itertools.product(range(0, rules.target, 50), repeat=2), 0.5)
    for _ in range(16):
        worth.cache_clear()
        win = {pair: worth(*pair, 0, rules.dice) for pair in win}
    return win


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=300, entry=150, final_round=False),
        Rules.preset("greed", target=200, entry=100, min_bank=100),
    ],
    ids=["first there wins", "final round"],
)
def test_the_exact_solve_agrees_with_brute_force(rules):
    table = duel.solve(rules).table
    for (mine, theirs), chance in brute_force(rules).items():
        assert table[mine // 50, theirs // 50] == pytest.approx(chance, abs=2e-5)


def coached_game(rng, coach, names):
    """Any illegal advice would raise here."""
    game = History.begin(names, coach.rules)
    while not (state := game.state).winner:
        advice = coach.advise(state, bank_takes_best=True)
        if advice.bank:
            game = game.then(events.Banked(advice.keep.dice))
            assert game.state.winner in (None, state.player.name)
            continue
        kept, count = (
            ([events.Kept(advice.keep.dice)], advice.keep.next) if advice.keep else ([], 6)
        )
        game = game.then(*kept, events.Rolled(tuple(sorted(rng.choices(range(1, 7), k=count)))))
    return game


def test_the_exact_chance_agrees_with_played_games():
    rules, rng = Rules(target=1000, final_round=False), random.Random(1)
    coach = Coach(rules, duel.solve(rules))
    wins = sum(coached_game(rng, coach, "AB").state.winner == "A" for _ in range(1500))
    assert wins / 1500 == pytest.approx(coach.duel.table[0, 0], abs=0.035)


@pytest.mark.parametrize(
    "rules",
    [
        Rules.preset("zilch", target=2000),
        Rules(target=2000, piggyback=True, six_of_a_kind_wins=True),
        Rules(target=2500, single_five=33),
    ],
)
def test_the_approximation_plays_legally_and_says_what_it_is(rules):
    coach, rng = Coach(rules), random.Random(2)
    games = [coached_game(rng, coach, names) for names in ("A", "AB", "ABC", "ABCD")]
    assert not coach.advise(games[2].states[0]).exact
    assert sum(coach.chances(games[3].states[0]).values()) == pytest.approx(1)


def test_the_last_player_is_never_told_to_bank_a_losing_total():
    rules = Rules()
    last = replace(
        History.begin("AB", rules).state,
        players=(Player("A", 9000, True, 0, 5), Player("B", 10_050, True)),
        last_turns=frozenset("A"),
    )
    assert (
        not Coach(rules).advise(History((last,)).then(events.Rolled((1, 1, 1, 2, 3, 5))).state).bank
    )
    assert Coach(rules).advise(History((last,)).then(events.Rolled((1, 1, 1, 1, 2, 3))).state).bank


def test_advice_stars_a_keep_but_never_selects_it():
    table = Table().throw("155236")
    view = present(table.referee, True, Coach(Rules()))
    assert [line.keep.dice for line in view.keeps if line.starred] == [(1,)]
    assert (view.total, view.advice[:15]) == (200, "\u2605Roll win about")
    assert all(line.risk is None for line in present(table.referee, False, None).keeps)


def test_the_solve_runs_in_the_background_and_is_cached_per_rule_set(tmp_path):
    rules, coaches = Rules(target=1000), duels.Coaches(tmp_path)
    for _ in range(1200):
        if (coach := coaches.get(rules, True)) and coach.duel:
            break
        time.sleep(0.05)
    assert (duels.cached(rules, tmp_path).table == coach.duel.table).all()
    assert duels.cached(replace(rules, entry=0), tmp_path) is None


def test_luck_and_skill_account_for_the_whole_game():
    rules = Rules(target=2000)
    coach = Coach(rules, duel.solve(rules))
    told = story.tell(coached_game(random.Random(3), coach, "AB"), coach)
    assert told.exact
    assert told.plays["A"].skill == told.plays["B"].skill == 0
    swing = told.chances[-1][0] - told.chances[0][0]
    assert told.plays["A"].luck - told.plays["B"].luck == pytest.approx(swing, abs=1e-3)


def test_the_costliest_decision_is_named_across_a_rename():
    table = Table().throw("111156").lift("6").throw("2")
    told = story.tell(table.referee.history.then(events.Renamed("Ann", "Annie")), Coach(Rules()))
    assert told.plays["Annie"].costliest.endswith("rolled 1 die on 1,150; better to bank")
    assert told.turning_text == "Turn 1: Ann farkles"


def test_fairness():
    assert story.fairness([5, 0, 0, 0, 0, 9]).p_value is None
    assert story.fairness([100] * 6).verdict.startswith("No sign")
    loaded = story.fairness([130, 70, 100, 100, 100, 100])
    assert (loaded.chi_square, round(loaded.p_value, 5)) == (18, 0.00295)
