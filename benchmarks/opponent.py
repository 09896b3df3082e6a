"""The computer players.

Each pair of levels plays the same number of games on the `standard` sheet, each starting in turn,
with the product's own choices, dice and rules. Nothing was tuned on these games. The slowest move
is taken from ten more games on nine rule sheets, in processor time.
"""

import math
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable

from benchmarks.report import Report
from scorer.coach.advice import Coach, SolvedTurn
from scorer.coach.duel import Duel
from scorer.core import events, moves
from scorer.core.computer import Computer, Level
from scorer.core.history import History
from scorer.core.rules import PRESETS, Rules
from scorer.core.state import State
from scorer.opponent.dice import drawn
from scorer.opponent.levels import choose
from scorer.opponent.play import next_move
from scorer.store.files import duels
from scorer.store.state_dir import user_cache

GAMES = 20_000  # for each pairing
PAIRINGS = (
    (Level.EXPERT, Level.STEADY),
    (Level.STEADY, Level.CASUAL),
    (Level.EXPERT, Level.CASUAL),
    (Level.EXPERT, Level.EXPERT),
)


class BatchedCoach(Coach):
    """The same coach, which is told its positions beforehand and solves them side by side."""

    def prepare(self, states: Iterable[State]) -> None:
        alike = {_scores(state): state for state in states if _is_expert(state)}
        order = sorted(alike, key=lambda scores: scores[::-1])
        self._solved = dict(zip(order, self.turns(map(alike.__getitem__, order)), strict=True))

    def turn(self, state: State) -> SolvedTurn:
        return self._solved[_scores(state)]


def _scores(state: State) -> tuple[int, int]:
    return state.player.score, state.players[1 - state.seat].score


def _is_expert(state: State) -> bool:
    return state.player.computer == Computer(Level.EXPERT)


def after_a_turn(state: State, seed: int, coach: Coach) -> State:
    player, turn, count, rolls = state.player.id, state.rounds_done, state.rules.dice, 0
    while (
        state := moves.apply(state, events.Rolled(drawn(seed, player, turn, rolls, count)))
    ).roll:
        choice = choose(state, coach)
        assert choice.keep
        if choice.bank:
            return moves.apply(state, events.Banked(choice.keep.dice))
        state = moves.apply(state, events.Kept(choice.keep.dice))
        count, rolls = choice.keep.next, rolls + 1
    return state


def winners(starts: list[State], coach: BatchedCoach) -> list[int]:
    """The winning seat of each game. A game's number is its seed.

    Games are taken in order of their two scores' sum, which never falls on the standard sheet. So
    each position's turn is solved once, for every game that reaches it.
    """
    waiting: dict[int, list[tuple[int, State]]] = defaultdict(list, {0: list(enumerate(starts))})
    seats = [0] * len(starts)
    while waiting:
        games = waiting.pop(total := min(waiting))
        coach.prepare(state.but(seat=seat) for _, state in games for seat in _to_come(state))
        for seed, state in games:
            while not state.winner and sum(_scores(state)) == total:
                state = after_a_turn(state, seed, coach)
            if state.winner:
                seats[seed] = state.seat_of(state.winner)
            else:
                waiting[sum(_scores(state))].append((seed, state))
    return seats


def _to_come(state: State) -> tuple[int, ...]:
    """The seats that may move before the scores change."""
    return (state.seat,) if state.last_turns else (0, 1)


def slowest_move(rules: Rules, coach: Coach, levels: Iterable[Level]) -> float:
    """In one whole game, in seconds of processor time."""
    seats = {f"P{seat}": Computer(level) for seat, level in enumerate(levels)}
    history, slowest = History.begin(seats, rules, seats), 0.0
    while not history.state.winner:
        began = time.process_time()
        history = history.then(next_move(history, coach, seed=1))
        slowest = max(slowest, time.process_time() - began)
    return slowest


def time_moves(report: Report, rules: Rules, duel: Duel) -> None:
    sheets = [
        *map(Rules.preset, PRESETS),
        Rules(exact_finish=True),
        Rules(piggyback=True, rounds=10),
    ]
    times = [slowest_move(rules, Coach(rules, duel), [Level.EXPERT] * 2)]
    times += [slowest_move(sheet, Coach(sheet), Level) for sheet in sheets]
    report.line("the slowest move", max(times) * 1000, "ms", 50)


def play_pairings(report: Report, rules: Rules, duel: Duel, games: int) -> None:
    report.line("games for each pair", games)
    starts = [
        moves.start("BA" if game % 2 else "AB", rules, {"A": Computer(one), "B": Computer(other)})
        for one, other in PAIRINGS
        for game in range(games)
    ]
    seats = winners(starts, BatchedCoach(rules, duel))
    for number, (one, other) in enumerate(PAIRINGS):
        mine = slice(number * games, (number + 1) * games)
        names = Counter(
            s.players[seat].name for s, seat in zip(starts[mine], seats[mine], strict=True)
        )
        rate = (seats[mine].count(0) if one == other else names["A"]) / games
        margin = 1.96 * math.sqrt(rate * (1 - rate) / games)
        if one == other:
            report.line(f"games that the first of two {one}s wins", rate * 100, "%")
            gap = abs(rate - duel.table[0, 0])
            report.line("gap from the solved chance", gap * 100, "%", round(margin * 100, 2))
        else:
            report.line(f"games that {one} wins against {other}", rate * 100, "%")
            report.line(
                "give or take (95 % interval)", margin * 100, "%", round(rate * 100 - 50, 2)
            )


if __name__ == "__main__":
    results, solution = Report(), duels.solved(Rules(), user_cache())
    assert solution
    time_moves(results, Rules(), solution)
    play_pairings(results, Rules(), solution, int(sys.argv[1]) if sys.argv[1:] else GAMES)
    raise SystemExit(results.missed)
