"""How fast a score grows when every turn is played for points."""

import numpy as np

from scorer.coach.odds import points_play
from scorer.coach.turn import Floats, exact_step, solver
from scorer.core.rules import Rules

STEPS = 720  # how far ahead the tables look
_STEPS_TO_TARGET = 300
_STEPS_A_TURN = 20
_MOST_TURNS = 400


class Pace:
    """Tables for the near future, and the mean and spread of a turn for the far one.

    `short[on_board][turns, steps]` is the chance that so many turns gain less than so many steps.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.turn = solver(rules, step_for(rules))
        self.reach = self.turn.reach(STEPS)
        gains, first_gains = (
            self._gains(least) for least in (rules.min_bank, max(rules.entry, rules.min_bank))
        )
        points = np.arange(STEPS) * float(self.turn.step)
        self.mean = max(float(gains @ points), 1e-3)
        self.spread = max(float(np.sqrt(gains @ (points - self.mean) ** 2)), 1e-3)
        # What waiting to get on the board costs.
        self.entry_cost = max(self.mean - first_gains @ points, 0) / max(1 - first_gains[0], 1e-9)
        short = [(np.arange(STEPS) > 0).astype(float)]
        short_off_board = short[:]
        while len(short) < _MOST_TURNS and short[-1][-1] > 1e-6:
            entering = np.convolve(short[-1], np.append(0, first_gains[1:]))[:STEPS]
            short_off_board.append(entering + first_gains[0] * short_off_board[-1])
            short.append(np.convolve(short[-1], gains)[:STEPS])
        self.short = {True: np.array(short), False: np.array(short_off_board)}
        self.arrives = {on_board: -np.diff(self.short[on_board], axis=0) for on_board in self.short}
        # The tables hold nearly every outcome for this many points to go, or this many turns.
        self.near_points = min(int((short[-1] < 1e-3).sum()), STEPS * 5 // 9) * self.turn.step
        self.near_turns = int((self.short[True][:, -1] > 0.999).sum()) - 1

    def _gains(self, least_bank: int) -> Floats:
        play = points_play(self._rules, least_bank)
        ends = play.turn.banked(play.bank, play.rolling)
        steps = np.round(np.arange(len(ends)) * play.turn.step / self.turn.step).astype(int)
        return np.bincount(np.minimum(steps, STEPS - 1), ends, STEPS)


def step_for(rules: Rules) -> int:
    """Fine enough to see a turn and the target, and coarse enough to reach the least bank."""
    wanted = points_play(rules).per_turn / _STEPS_A_TURN
    if not rules.rounds:
        wanted = min(wanted, rules.target / _STEPS_TO_TARGET)
    wanted = max(wanted, rules.entry / _STEPS_TO_TARGET, rules.min_bank / _STEPS_TO_TARGET, 1)
    return exact_step(rules) * int(np.ceil(wanted / exact_step(rules)))
