"""The play that scores the most points per turn."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from scorer.coach.turn import (
    FORBIDDEN,
    PAST_TARGET,
    Floats,
    Stakes,
    TurnSolver,
    exact_step,
    outcomes,
    solver,
)
from scorer.core.keeps import Keep
from scorer.core.parsing import Faces
from scorer.core.rules import Rules
from scorer.core.standings import FARKLES_FOR_PENALTY
from scorer.core.state import State

_MOST_STEPS = 4000


@dataclass(frozen=True)
class PointsPlay:
    """One turn, solved for the most points."""

    rules: Rules
    turn: TurnSolver
    bank: Floats  # by steps in hand
    rolling: Floats  # by steps in hand and dice less one

    @property
    def per_turn(self) -> float:
        return float(self.rolling[0, -1])

    @property
    def rounded(self) -> bool:
        return self.turn.step != exact_step(self.rules)

    def expected(self, total: int, dice: int, may_bank: bool = True) -> float:
        """The turn's score from here on, under best play."""
        held = self.turn.steps(total)
        if held >= len(self.bank):
            return total
        rolled = float(self.rolling[held, dice - 1])
        return max(float(self.bank[held]), rolled) if may_bank else rolled

    def bank_from(self) -> list[int | None]:
        """For 1, 2, ... dice, the turn total from which it always pays to bank."""
        rolls_on = self.rolling > self.bank[:, None] + 1e-9
        last = [int(np.nonzero(column)[0].max(initial=0)) for column in rolls_on.T]
        never = self.turn.farkle == 0
        never[-1] |= self.rules.must_roll_hot_dice
        return [None if no else (n + 1) * self.turn.step for n, no in zip(last, never, strict=True)]


def risk(state: State, keep: Keep) -> float:
    """The chance that rolling on after this keep loses the turn, by a farkle or by overshooting."""
    room = None if state.room is None else state.room - state.carried - keep.points
    return _risk(state.rules, keep.next, room, state.set_after(keep))


@lru_cache(maxsize=256)  # every pass of the box's loop asks again
def _risk(rules: Rules, dice: int, room: int | None, kept_set: Faces) -> float:
    lost = (
        ways
        for options, ways in outcomes(rules, kept_set)[dice].items()
        if options is not None and all(room is not None and o.points > room for o in options)
    )
    return float(sum(lost) / 6**dice)


def expected(state: State, keep: Keep) -> float:
    """What the turn will score on average after this keep, when played for points."""
    play = points_play(state.rules, state.least_bank, state.room)
    return play.expected(state.carried + keep.points, keep.next, not state.bar_to_banking(keep))


def points_play(rules: Rules, least_bank: int = 0, room: int | None = None) -> PointsPlay:
    """`room` is the most that may be held, under an exact finish."""
    return _points_play(rules, least_bank, room)  # one key, however it was asked for


@lru_cache(maxsize=16)
def _points_play(rules: Rules, least_bank: int, room: int | None) -> PointsPlay:
    turn, bank = _setting(rules, least_bank)
    overshot = None
    if room is not None and turn.least(room) + 1 < len(bank):
        bank, overshot = np.append(bank[: turn.least(room) + 1], PAST_TARGET), np.zeros(1)
    dead_throw = np.array([-rules.dead_throw_penalty])
    per_step = turn.step if overshot is None else 0
    stakes = Stakes(bank[:, None], np.zeros(1), dead_throw, overshot, per_step)
    return PointsPlay(rules, turn, bank, turn.solve(stakes)[..., 0])


def long_run(rules: Rules) -> float:
    """Points per turn over many turns, with the bank minimum and the farkle penalty."""
    if not rules.farkle_penalty:
        return points_play(rules, rules.min_bank).per_turn
    turn, bank = _setting(rules, rules.min_bank)
    banks = np.tile(bank[:, None], FARKLES_FOR_PENALTY)
    handicap, gain = np.zeros(FARKLES_FOR_PENALTY), 0.0  # by farkles in a row so far
    for _ in range(200):
        farkle = np.append(handicap[1:], -rules.farkle_penalty)
        stakes = Stakes(banks, farkle, farkle - rules.dead_throw_penalty, per_step=turn.step)
        worth = turn.solve(stakes)[0, -1]
        change = worth - worth[0] - handicap
        # Part of the way, or the count of farkles would cycle for ever where most turns farkle.
        handicap, gain = handicap + 0.8 * change, float(worth[0])
        if np.abs(change).max() < 1e-6:
            break
    return gain


def _setting(rules: Rules, least_bank: int) -> tuple[TurnSolver, Floats]:
    """Turn totals are followed to half as far again as any single roll could be worth risking."""
    rules = replace(rules, six_of_a_kind_wins=False, six_ones_win=False)
    horizon = 0.0
    for rolls in outcomes(rules).values():
        gain = sum(max(options).points * ways for options, ways in rolls.items() if options)
        horizon = max(horizon, gain / (rolls[frozenset()] or rolls.total() / 50))
    top, step = int(1.5 * horizon) + 2 * least_bank, exact_step(rules)
    turn = solver(rules, step * max(-(-top // (step * _MOST_STEPS)), 1))
    bank = np.arange(top // turn.step + 2, dtype=np.float64) * turn.step
    bank[: turn.least(least_bank)] = FORBIDDEN
    return turn, bank
