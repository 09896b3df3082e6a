import itertools
import random
import time
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import cache
from math import inf

import numpy as np
import pytest

from scorer import Rules, legal_keeps
from scorer.coach import duel, modelled
from scorer.coach.advice import Coach
from scorer.coach.odds import expected, long_run, points_play, risk
from scorer.coach.turn import farkle_chances
from scorer.core import events
from scorer.core.history import History
from scorer.core.rules import RULES
from scorer.core.state import Offer, Player
from scorer.store.files import duels
from tests.support.games import coached_game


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


def ways_to_roll(count):
    return Counter(tuple(sorted(roll)) for roll in itertools.product(range(1, 7), repeat=count))


ROLLS = {count: ways_to_roll(count) for count in range(1, 7)}


def kinds_of_roll(rules):
    """By number of dice: (keeps, whether one takes every die, whether it wins), and its chance."""
    kinds = {count: Counter() for count in range(1, rules.dice + 1)}
    for count, chances in kinds.items():
        for roll, ways in ROLLS[count].items():
            keeps = legal_keeps(roll, rules)
            options = frozenset((keep.points, keep.next) for keep in keeps)
            hot = any(len(keep.dice) == count for keep in keeps)
            chances[options, hot, rules.six_ones_win and roll == (1,) * 6] += ways / 6**count
    return kinds


def points_by_brute_force(rules, room=None):
    """Plain recursion over every roll and keep, sharing no code with the solver."""
    kinds = kinds_of_roll(rules)

    @cache
    def rolling(held, count):
        if held > 25_000:
            return held
        worth = 0
        for (keeps, hot, _), chance in kinds[count].items():
            legal = [
                (held + points, left) for points, left in keeps if held + points <= (room or inf)
            ]
            moves = [rolling(*move) for move in legal]
            if not (hot and rules.must_roll_hot_dice):
                moves += [total for total, _ in legal]
            lost = -rules.dead_throw_penalty if count == rules.dice and not keeps else 0
            worth += chance * max(moves, default=lost)
        return worth

    for held in range(25_000, 0, -50):  # from the top, to keep the recursion shallow
        for count in kinds:
            rolling(held, count)
    return rolling


@pytest.mark.parametrize(
    "house_rules",
    [
        {"must_roll_hot_dice": True},
        {"full_house": "+250"},
        {"full_house": 1500},
        {"two_pairs": 250},
        {"dead_throw_penalty": 500},
        {
            "must_roll_hot_dice": True,
            "two_pairs": 250,
            "full_house": "+250",
            "dead_throw_penalty": 100,
        },
    ],
    ids=lambda house_rules: "+".join(house_rules),
)
def test_single_turn_odds_agree_with_brute_force(house_rules):
    rules = Rules.preset("classic", **house_rules)
    play, rolling = points_play(rules), points_by_brute_force(rules)
    plain = points_play(Rules.preset("classic"))
    for total, count in itertools.product((300, 11_000), range(1, 7)):
        assert play.expected(total, count, False) == pytest.approx(rolling(total, count), abs=0.1)
    assert play.expected(11_000, 6, False) != pytest.approx(
        plain.expected(11_000, 6, False), abs=0.5
    )
    assert play.per_turn == pytest.approx(rolling(0, 6), abs=1e-4)
    for count, least in enumerate(play.bank_from()[:5], 1):
        assert rolling(least, count) <= least + 1e-9
        assert rolling(least - 50, count) > least - 50


def test_the_odds_near_an_exact_finish_agree_with_brute_force():
    rules = Rules(exact_finish=True, target=400, entry=0)
    state = History.begin("AB", rules).then(events.Rolled((1, 1, 2, 3, 4, 6))).state
    rolling = points_by_brute_force(rules, room=400)
    for keep in state.keeps:
        assert expected(state, keep) == pytest.approx(
            max(keep.points, rolling(keep.points, keep.next))
        )
        thrown = History((state,)).then(events.Kept(keep.dice))
        lost = [
            ways
            for roll, ways in ROLLS[keep.next].items()
            if not thrown.then(events.Rolled(roll)).state.roll
        ]
        assert risk(state, keep) == sum(lost) / 6**keep.next > farkle_chances(rules)[keep.next - 1]


def wins_by_brute_force(rules):
    """Plain value iteration over every roll and keep, sharing no code with the solver."""
    kinds, replies = kinds_of_roll(rules), rules.final_round and not rules.exact_finish

    def least(score):
        return max(rules.min_bank, 0 if score else rules.entry)

    def rolled(count, banks, rolls, lost, room=inf):
        worth = 0
        for (keeps, hot, wins), chance in kinds[count].items():
            legal = [(points, left) for points, left in keeps if points <= room]
            moves = [rolls(points, left) for points, left in legal]
            if not (hot and rules.must_roll_hot_dice):
                moves += [banks(points) for points, _ in legal]
            worth += chance * (1 if wins else max(moves, default=lost))
        return worth

    @cache
    def passes(need, count):
        if need < -3000:
            return 1
        return rolled(count, lambda p: p >= need, lambda p, left: passes(need - p, left), 0)

    def banked(mine, theirs, held):
        if held < least(mine) and not (rules.exact_finish and mine + held == rules.target):
            return -1
        if mine + held < rules.target:
            return 1 - win[theirs, mine + held]
        return (
            1 - passes(max(mine + held - theirs + 50, least(theirs)), rules.dice) if replies else 1
        )

    @cache
    def rolling(mine, theirs, held, count):
        if mine + held >= rules.target + (
            4000 if replies else 2500 if rules.must_roll_hot_dice else 500
        ):
            return banked(mine, theirs, held) * 0.9
        return rolled(
            count,
            lambda points: banked(mine, theirs, held + points),
            lambda points, left: rolling(mine, theirs, held + points, left),
            1 - win[theirs, mine],
            rules.target - mine - held if rules.exact_finish else inf,
        )

    win = dict.fromkeys(itertools.product(range(0, rules.target, 50), repeat=2), 0.5)
    for pair in sorted(win, key=sum, reverse=True):  # a bank only raises the sum of the scores
        change = 1
        while pair[0] >= pair[1] and change > 1e-5:
            change = win[pair]
            for either in {pair, pair[::-1]}:
                rolling.cache_clear()
                win[either] = rolling(*either, 0, rules.dice)
            change = abs(change - win[pair])
    return win


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=200, entry=150, final_round=False, six_ones_win=True),
        Rules.preset("greed", target=150, entry=100, min_bank=100),
        Rules.preset("greed", target=150, entry=0, final_round=False, must_roll_hot_dice=True),
        Rules(target=300, entry=200, min_bank=100, exact_finish=True),
    ],
    ids=["first there wins", "final round", "hot dice must be rolled", "exact finish"],
)
def test_the_exact_solve_agrees_with_brute_force(rules):
    assert duel.solvable(rules)
    table = duel.solve(rules).table
    for (mine, theirs), chance in wins_by_brute_force(rules).items():
        assert table[mine // 50, theirs // 50] == pytest.approx(chance, abs=1e-4)


def test_the_exact_chance_agrees_with_played_games():
    rules, rng = Rules(target=1000, final_round=False), random.Random(1)
    coach = Coach(rules, duel.solve(rules))
    wins = sum(coached_game(rng, coach, "AB").state.winner == "A" for _ in range(500))
    assert wins / 500 == pytest.approx(coach.duel.table[0, 0], abs=0.05)


@pytest.mark.parametrize(
    "rules",
    [
        Rules.preset("zilch", target=2000),
        Rules(target=2000, piggyback=True, six_of_a_kind_wins=True),
        Rules(target=2500, single_five=33),
        Rules(target=2000, must_roll_hot_dice=True, exact_finish=True, piggyback=True),
        Rules.preset("zilch", target=1500, exact_finish=True, negative_scores=False),
        Rules(
            rounds=3, dead_throw_penalty=500, two_pairs=250, full_house="+250", six_ones_win=True
        ),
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
        players=(Player("A", 9000, True, 0, 5), Player("B", 10_050, True, id=1)),
        last_turns=frozenset("A"),
    )
    assert (
        not Coach(rules).advise(History((last,)).then(events.Rolled((1, 1, 1, 2, 3, 5))).state).bank
    )
    assert Coach(rules).advise(History((last,)).then(events.Rolled((1, 1, 1, 1, 2, 3))).state).bank


def test_the_solve_runs_in_the_background_and_is_cached_per_rule_set(tmp_path):
    rules, coaches = Rules(target=1000), duels.Coaches(tmp_path)
    for _ in range(1200):
        if (coach := coaches.get(rules, True)) and coach.duel:
            break
        time.sleep(0.05)
    assert (duels.cached(rules, tmp_path).table == coach.duel.table).all()
    assert duels.cached(replace(rules, entry=0), tmp_path) is None


def position(rules, *scores, **changes):
    players = (Player(str(n), score, score > 0, 0, n, n) for n, score in enumerate(scores))
    return History.begin("A", rules).state.but(players=tuple(players), **changes)


def test_the_coach_never_banks_hot_dice_that_must_be_rolled():
    hot = events.Rolled((1, 1, 1, 2, 2, 2))
    for must_roll in (False, True):
        rules = Rules(must_roll_hot_dice=must_roll, final_round=False)
        state = History((position(rules, 9000, 0),)).then(hot).state
        assert Coach(rules).advise(state).bank is not must_roll


def test_the_coach_takes_an_exact_finish_and_never_a_keep_past_it():
    rules = Rules(exact_finish=True)
    state = History((position(rules, 9850, 0, 0),)).then(events.Rolled((1, 1, 1, 2, 3, 5))).state
    advice = Coach(rules).advise(state)
    assert (advice.keep.dice, advice.bank, advice.win) == ((1, 5), True, 1)


def test_the_coach_weighs_a_piggyback():
    coach = Coach(rules := Rules(piggyback=True))
    assert coach.advise(position(rules, 500, 3000, offer=Offer(3000, 5))).piggyback
    assert not coach.advise(position(rules, 500, 500, offer=Offer(100, 1))).piggyback


@pytest.mark.parametrize(("rounds", "lead"), [(3, 1000), (60, 4000)])
def test_the_chance_in_a_game_of_rounds_agrees_with_sampled_turns(rounds, lead):
    rules = Rules(rounds=rounds, entry=0)
    play = points_play(rules)
    ends = play.turn.banked(play.bank, play.rolling)
    totals = 50 * np.random.default_rng(0).choice(len(ends), (2, 20_000, rounds), p=ends).sum(
        axis=2
    )
    chance = Coach(rules).advise(position(rules, lead, 0)).win
    assert chance == pytest.approx(np.mean(totals[0] + lead > totals[1]), abs=0.025)


@pytest.mark.parametrize(
    "rules", [Rules(target=250_000), Rules(target=1_000_000), Rules(rounds=1000), Rules(rounds=9)]
)
def test_level_players_have_about_half_a_chance_however_far_the_end(rules):
    coach = Coach(rules)
    assert coach.advise(position(rules, 0, 0)).win == pytest.approx(0.5, abs=0.04)
    assert coach.advise(position(rules, 9000, 500)).win > 0.55
    timid = History((position(rules, 500, 500),)).then(events.Rolled((1, 2, 2, 3, 4, 6))).state
    assert not coach.advise(timid).bank


def test_the_chance_does_not_jump_where_the_tables_give_way_to_the_bell_curve():
    coach = Coach(rules := Rules(target=30_000))
    far, near = (coach.advise(position(rules, n - 3000, n)).win for n in (9950, 10_050))
    assert far == pytest.approx(near, abs=0.025)


@pytest.mark.parametrize(
    "house_rules",
    [
        {"three_ones": 1_000_000, "six_of_a_kind": "x99"},
        {"three_ones": 1_000_000, "six_of_a_kind": "x99", "single_five": 1, "target": 200},
        {"entry": 1_000_000, "min_bank": 1_000_000, "farkle_penalty": 1_000_000},
        {"two_pairs": 7, "full_house": "+999999", "must_roll_hot_dice": True, "rounds": 2},
        {"dead_throw_penalty": 1_000_000, "rounds": 3},
    ],
    ids=lambda house_rules: "+".join(house_rules),
)
def test_no_house_rule_takes_the_coach_past_its_memory(house_rules):
    rules = Rules(**house_rules)
    state = History.begin("AB", rules).then(events.Rolled((1, 1, 2, 2, 2, 5))).state
    farkle_chances(rules)  # small whatever the rules, and slow to trace
    tracemalloc.start()
    try:
        assert not duel.solvable(rules)
        assert 0 <= Coach(rules).advise(state).win <= 1
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


def test_a_rule_that_the_solver_was_not_told_of_is_not_called_exact(monkeypatch):
    rules = Rules(target=500, must_roll_hot_dice=True)
    last = position(rules, 0, 600, last_turns=frozenset("0"))
    assert duel.solvable(rules) and Coach(rules).advise(last).exact
    for solver in ("DUEL", "LAST_TURN"):
        monkeypatch.setattr(modelled, solver, getattr(modelled, solver) - {"must_roll_hot_dice"})
    assert not duel.solvable(rules) and not Coach(rules).advise(last).exact
    assert {rule.key for rule in RULES} >= modelled.ODDS | modelled.DUEL | modelled.LAST_TURN
