"""The play that scores the most points per turn."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from scorer.coach.turn import FORBIDDEN, Floats, TurnSolver, exact_step, outcomes, solver
from scorer.core.moves import FARKLES_FOR_PENALTY
from scorer.core.rules import Rules

_MOST_STEPS = 4000


@dataclass(frozen=True)
class PointsPlay:
    turn: TurnSolver
    bank: Floats  # by steps in hand
    rolling: Floats  # by steps in hand and dice less one

    @property
    def per_turn(self) -> float:
        return float(self.rolling[0, -1])

    def expected(self, total: int, dice: int) -> float:
        """The turn's score from here on, under best play."""
        held = self.turn.steps(total)
        if held >= len(self.bank):
            return total
        return float(max(self.bank[held], self.rolling[held, dice - 1]))

    def bank_from(self) -> list[int | None]:
        """For 1, 2, ... dice, the turn total from which it always pays to bank."""
        rolls_on = self.rolling > self.bank[:, None] + 1e-9
        last = [int(np.nonzero(column)[0].max(initial=0)) for column in rolls_on.T]
        safe = self.turn.farkle == 0
        return [
            None if never else (n + 1) * self.turn.step for n, never in zip(last, safe, strict=True)
        ]


@lru_cache(maxsize=16)
def points_play(rules: Rules, least_bank: int = 0) -> PointsPlay:
    turn, bank = _setting(rules, least_bank)
    return PointsPlay(turn, bank, turn.solve(bank[:, None], np.zeros(1))[..., 0])


def long_run(rules: Rules) -> float:
    """Points per turn over many turns, with the bank minimum and the farkle penalty."""
    if not rules.farkle_penalty:
        return points_play(rules, rules.min_bank).per_turn
    turn, bank = _setting(rules, rules.min_bank)
    banks = np.tile(bank[:, None], FARKLES_FOR_PENALTY)
    handicap, gain = np.zeros(FARKLES_FOR_PENALTY), 0.0  # by farkles in a row so far
    for _ in range(200):
        worth = turn.solve(banks, np.append(handicap[1:], -rules.farkle_penalty))[0, -1]
        change = np.abs(worth - worth[0] - handicap).max()
        handicap, gain = worth - worth[0], float(worth[0])
        if change < 1e-5:
            break
    return gain


def _setting(rules: Rules, least_bank: int) -> tuple[TurnSolver, Floats]:
    """Turn totals are followed to half as far again as any single roll could be worth risking."""
    rules = replace(rules, six_of_a_kind_wins=False)
    horizon = 0.0
    for rolls in outcomes(rules).values():
        gain = sum(max(options)[0] * ways for options, ways in rolls.items() if options)
        horizon = max(horizon, gain / (rolls[frozenset()] or rolls.total() / 50))
    top, step = int(1.5 * horizon) + 2 * least_bank, exact_step(rules)
    turn = solver(rules, step * max(-(-top // (step * _MOST_STEPS)), 1))
    bank = np.arange(top // turn.step + 2, dtype=np.float64) * turn.step
    bank[: turn.least(least_bank)] = FORBIDDEN
    return turn, bank
