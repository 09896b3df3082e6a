"""The coach.

The coach's solvers are timed on the `standard` sheet, and its approximate chances are compared with
the exact ones in 300 random positions. It then plays 100,000 games against a rule of thumb, each
starting in turn, and a million against itself. The rule of thumb keeps the dice that score most. It
banks a win, 350 with three dice left, 300 with two, or anything with one.

The published solver is the one at github.com/domsleee/farkle, which has a sheet of its own.
"""

import math
import random
import statistics
from dataclasses import replace
from functools import partial

from benchmarks.match import Match
from benchmarks.report import Report, megabytes, seconds
from scorer.coach.advice import Coach
from scorer.coach.duel import Duel, solve
from scorer.coach.odds import points_play
from scorer.core import events, moves
from scorer.core.rules import Rules
from scorer.core.state import Player

GAMES = 100_000


def time_solving(report: Report, rules: Rules) -> Duel:
    report.line("solving a single turn", seconds(partial(points_play, rules)), "s", 0.2)
    duel = Duel(rules)
    taken = seconds(lambda: list(map(duel.solve_diagonal, duel.diagonals())))
    report.line("solving a two-player game to 10,000", taken, "s", 90)
    report.line("peak memory while solving it", megabytes("VmHWM"), "MB", 60)
    report.line("the first player's chance, as solved", duel.table[0, 0] * 100, "%")
    published = Rules(straight=2500, four_and_pair=1500, two_triplets=0, entry=0, final_round=False)
    off_by = abs(solve(published).table[0, 0] * 100 - 53.25)
    report.line("gap from 53.25 % on the published solver's sheet", off_by, "%", 0.005)
    return duel


def compare_advice(report: Report, rules: Rules, duel: Duel) -> None:
    rng, coach, rough, times, errors = random.Random(0), Coach(rules, duel), Coach(rules), [], []
    for _ in range(300):
        players = tuple(Player("AB"[n], rng.randrange(500, 10_000, 50), True, id=n) for n in (0, 1))
        state = replace(moves.start("AB", rules), players=players)
        rolled = moves.apply(state, events.Rolled((1, 2, 2, 3, 5, 6)))
        times += [seconds(partial(either.advise, rolled)) for either in (coach, rough)]
        errors.append(abs(coach.advise(state).win - rough.advise(state).win))
    report.line("the slowest of 600 pieces of advice", max(times) * 1000, "ms", 20)
    report.line("mean error of an approximate chance", statistics.fmean(errors) * 100, "%")
    report.line("worst error of an approximate chance", max(errors) * 100, "%")


def play_matches(report: Report, duel: Duel) -> None:
    match = Match(duel)
    first, second = (
        match.first_seat_wins(GAMES // 2, seats) for seats in ((True, False), (False, True))
    )
    mirrored = statistics.fmean(match.first_seat_wins(GAMES, (True, True)) for _ in range(10))
    for title, rate, games in (
        ("games that the coach wins against the rule of thumb", (first + 1 - second) / 2, GAMES),
        ("games that the first of two coaches wins", mirrored, 10 * GAMES),
    ):
        report.line(title, rate * 100, "%")
        report.line("give or take (95 % interval)", 196 * math.sqrt(rate * (1 - rate) / games), "%")


if __name__ == "__main__":
    results = Report()
    solution = time_solving(results, Rules())
    compare_advice(results, Rules(), solution)
    play_matches(results, solution)
    raise SystemExit(results.missed)
