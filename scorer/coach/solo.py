"""Playing alone: the fewest turns in which the target can be expected, and what each choice cost.

To the turn solver, a finish is worth 1 and each further turn that will be needed is worth 1 less.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from scorer.coach import modelled
from scorer.coach.odds import points_play
from scorer.coach.pace import step_for
from scorer.coach.turn import FORBIDDEN, PAST_TARGET, Floats, Stakes, exact_step, solver
from scorer.core import events, names, rewriting
from scorer.core.history import History
from scorer.core.parsing import Faces
from scorer.core.rules import Rules
from scorer.core.state import State

_MOST_STEPS = 400  # to go; further off, every step is taken to need the same time
_NEVER = 10_000.0  # turns, for an exact finish that the dice cannot make
_NUDGE = 1e-4  # turns, to find how a turn's worth follows that of losing it
_CLOSE_ENOUGH = 2e-3  # turns; the error that is left after such a step is far smaller
_WORTH_TELLING = 10  # points


@dataclass(frozen=True)
class Slip:
    """A choice that was slower than the best one."""

    round: int
    roll: Faces
    kept: Faces
    banked: bool
    better_keep: Faces
    better_banked: bool
    points: int  # the turns that it cost on average, at what a turn scores


def has_no_rival(state: State) -> bool:
    """Those who left before they had played do not count."""
    played = any(player.has_scored or player.farkles for player in state.departed)
    return len(state.players) == 1 and not played


def is_alone(state: State) -> bool:
    """Whether the game is one player's race to a target."""
    return has_no_rival(state) and not state.rules.rounds


def finished_in(history: History) -> int | None:
    """The turns that a person took to finish alone. Points added by hand make it no record."""
    state = history.state
    adjusted = any(isinstance(event, events.Adjusted) for event in history.events)
    helped = adjusted or any(position.player.computer for position in history.states)
    return state.turns if state.winner and is_alone(state) and not helped else None


class Solo:
    """One sheet, solved for a player who is alone. `par` is the turns that best play averages."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._turn = rules, solver(rules, step_for(rules))
        self._recent = lru_cache(maxsize=64)(self._solve)
        goal = self._turn.least(rules.target)
        self._turns = np.zeros(1)  # still needed by one who is on the board, by steps to go
        for to_go in range(1, min(goal, _MOST_STEPS) + 1):
            self._turns = np.append(self._turns, self._solve(to_go, rules.min_bank)[0])
        self.par = self._solve(goal, max(rules.entry, rules.min_bank))[0]
        rounded = self._turn.step != exact_step(rules) or goal > _MOST_STEPS
        self.exact = not rounded and not modelled.approximated(rules, modelled.DUEL)

    def slips(self, history: History) -> Iterator[Slip]:
        """In order of play. A corrected turn has none, because its dice are not known."""
        corrected, per_turn = (
            rewriting.corrections(history.played),
            points_play(self._rules).per_turn,
        )
        for before, event, _ in history.rescored:
            chosen = isinstance(event, events.Rolled | events.Banked) and before.keep
            if not chosen or before.turns in corrected:
                continue
            worths, banked = self.worths(before), isinstance(event, events.Banked)
            kept = event.faces if isinstance(event, events.Banked) else chosen.dice
            if (kept, banked) in worths:  # unless a correction has since made it illegal
                best = max(worths, key=worths.__getitem__)
                points = round((worths[best] - worths[kept, banked]) * per_turn)
                if points >= _WORTH_TELLING:
                    yield Slip(before.round, before.roll, kept, banked, *best, points)

    def worths(self, state: State) -> dict[tuple[Faces, bool], float]:
        """Of each keep of the roll on the table, banked or not. Higher is quicker."""
        to_go = self._turn.least(self._rules.target - state.player.score)
        _, bank, rolling = self._recent(to_go, state.least_bank)
        worths = {}
        for keep in state.keeps:
            held = min(self._turn.steps(state.carried + keep.points), len(bank) - 1)
            if not state.bar_to_banking(keep):
                worths[keep.dice, True] = float(bank[held])
            worths[keep.dice, False] = float(rolling[held, keep.next - 1])
        return worths

    def _solve(self, to_go: int, least_bank: int) -> tuple[float, Floats, Floats]:
        """The turns needed, and the worths of banking and of rolling in the first of them.

        A lost turn leads back to the same score, so the answer is a fixed point.
        """
        bank = self._bank(to_go, self._turn.least(least_bank))
        both, turns = np.stack([bank, bank], axis=1), float(self._needed(to_go))
        for _ in range(20):
            lost = 1 - turns - np.array([0, _NUDGE])
            overshot = lost if self._rules.exact_finish else None
            rolling = self._turn.solve(Stakes(both, lost, overshot=overshot))
            found, nudged = 2 - rolling[0, -1]
            change = (found - turns) / max(1 - (nudged - found) / _NUDGE, 1 / _NEVER)
            turns = min(turns + change, _NEVER)
            if abs(change) < _CLOSE_ENOUGH or turns == _NEVER:
                break
        return float(turns), bank, rolling[..., 0]

    def _bank(self, to_go: int, least: int) -> Floats:
        exact_finish = self._rules.exact_finish
        least = min(least, to_go) if exact_finish else least
        held = np.arange(max(min(to_go, _MOST_STEPS), least) + 1)
        bank = np.where(held < least, FORBIDDEN, 1 - self._needed(to_go - held))
        return np.append(bank, PAST_TARGET) if exact_finish and to_go == held[-1] else bank

    def _needed(self, to_go: Floats | int) -> Floats:
        last = len(self._turns) - 1
        per_step = (self._turns[last] - self._turns[last // 2]) / max(last - last // 2, 1)
        beyond = np.maximum(to_go - last, 0) * per_step
        return np.asarray(self._turns[np.clip(to_go, 0, last)] + beyond)


@dataclass(frozen=True)
class Review:
    """How a game alone stands against par, and against the player's other games."""

    par: float
    exact: bool
    best: int | None  # turns, in another game with the same rules
    slips: tuple[Slip, ...]  # the costliest first

    @property
    def points_left(self) -> int:
        return sum(slip.points for slip in self.slips)


def review(history: History, others: Iterable[History]) -> Review:
    """The first for a sheet takes a second or so."""
    state, solo = history.state, _solved(history.state.rules)
    rivals = (
        finished_in(other)
        for other in others
        if other.state.rules == state.rules
        and names.key(other.state.player.name) == names.key(state.player.name)
    )
    slips = sorted(solo.slips(history), key=lambda slip: -slip.points)
    return Review(solo.par, solo.exact, min(filter(None, rivals), default=None), tuple(slips))


@lru_cache(maxsize=4)
def _solved(rules: Rules) -> Solo:
    return Solo(rules)
