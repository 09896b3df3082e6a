"""The coach.

Its solvers are timed, and it plays whole games on `standard` against the folk rule, with the seats
alternated. The folk rule keeps the highest-scoring dice, and banks a win, 350 with three dice left,
300 with two, or anything with one.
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
report, rules = Report(), Rules()
report.line("single-turn solve, from cold", seconds(partial(points_play, rules)), "s", 0.2)
duel = Duel(rules)
taken = seconds(lambda: list(map(duel.solve_diagonal, duel.diagonals())))
report.line("two-player solve to 10,000", taken, "s", 90)
report.line("  memory of its whole process: peak", megabytes("VmHWM"), "MB", 60)
report.line("  first player's chance", duel.table[0, 0] * 100, "%")
published = Rules(straight=2500, four_and_pair=1500, two_triplets=0, entry=0, final_round=False)
off_by = abs(solve(published).table[0, 0] * 100 - 53.25)
report.line("  on the published solver's sheet, off 53.25 % by", off_by, "pts", 0.005)

rng, coach, rough, times, errors = random.Random(0), Coach(rules, duel), Coach(rules), [], []
for _ in range(300):
    players = tuple(Player("AB"[n], rng.randrange(500, 10_000, 50), True, id=n) for n in (0, 1))
    state = replace(moves.start("AB", rules), players=players)
    rolled = moves.apply(state, events.Rolled((1, 2, 2, 3, 5, 6)))
    times += [seconds(partial(either.advise, rolled)) for either in (coach, rough)]
    errors.append(abs(coach.advise(state).win - rough.advise(state).win))
report.line("a piece of advice in a new position: worst of 600", max(times) * 1000, "ms", 20)
report.line("approximate against exact chance: mean error", sum(errors) / 3, "pts")
report.line("  worst of 300", max(errors) * 100, "pts")

match = Match(duel)
first, second = (
    match.first_seat_wins(GAMES // 2, seats) for seats in ((True, False), (False, True))
)
mirrored = statistics.fmean(match.first_seat_wins(GAMES, (True, True)) for _ in range(10))
for title, rate, games in (
    ("coach against the folk rule, seats alternated", (first + 1 - second) / 2, GAMES),
    ("coach against itself, first seat", mirrored, 10 * GAMES),
):
    report.line(title, rate * 100, "%")
    report.line("  95 % interval, either side", 196 * math.sqrt(rate * (1 - rate) / games), "pts")
raise SystemExit(report.missed)
