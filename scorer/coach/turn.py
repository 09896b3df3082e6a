"""Best play within one turn, for any worth of banking and of losing the turn.

Points are counted in steps: the largest amount that divides every score, unless that is so small
that it has to be rounded. Several positions, called lanes, are solved at once.
"""

import itertools
import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorer.core.keeps import keeps_of
from scorer.core.parsing import Faces
from scorer.core.rules import Rules, wins_outright

Floats = NDArray[Any]
FORBIDDEN = -1e9  # the worth of a bank that is not allowed
PAST_TARGET = -2e9  # the same, where under an exact finish the total may not even be held


class Option(NamedTuple):
    points: int
    next: int
    must_roll: bool


Options = frozenset[Option]  # one for each legal keep


@dataclass(frozen=True)
class Stakes:
    """What each way of ending a turn is worth, by lane."""

    bank: Floats  # by steps in hand and lane; past its end the player banks
    farkle: Floats
    dead_throw: Floats | None = None  # a farkle with all the dice, if that differs
    overshot: Floats | None = None  # only under an exact finish
    per_step: float = 0.0  # what each step past the end of `bank` adds to it


@lru_cache(maxsize=8)
def outcomes(rules: Rules, kept_set: Faces = ()) -> dict[int, Counter[Options | None]]:
    """For each number of dice, how many of its rolls offer which keeps. None wins outright."""
    table: dict[int, Counter[Options | None]] = {}
    for count in range(1, rules.dice - len(kept_set) + 1):
        table[count] = Counter()
        for roll in itertools.combinations_with_replacement(range(1, 7), count):
            ways = math.factorial(count) // math.prod(map(math.factorial, Counter(roll).values()))
            keeps = keeps_of(roll, rules, kept_set)
            must_roll = rules.must_roll_hot_dice and any(keep.dice == roll for keep in keeps)
            options = frozenset(Option(keep.points, keep.next, must_roll) for keep in keeps)
            table[count][None if wins_outright(rules, roll) else options] += ways
    return table


def farkle_chances(rules: Rules) -> list[float]:
    return [rolls[frozenset()] / 6**count for count, rolls in outcomes(rules).items()]


@lru_cache(maxsize=8)
def exact_step(rules: Rules) -> int:
    every = (options for rolls in outcomes(rules).values() for options in rolls if options)
    return math.gcd(*(option.points for options in every for option in options))


class TurnSolver:
    """Works back from the highest turn total to the start of the turn.

    It fills a table of worths by steps in hand and column. There is a column for each number of
    dice left to roll and, where hot dice must be rolled, another for each with no leave to bank.
    """

    def __init__(self, rules: Rules, step: int) -> None:
        self.step, self.dice = step, rules.dice
        self._columns = rules.dice * (2 if rules.must_roll_hot_dice else 1)
        table = outcomes(rules)
        self.farkle = np.array(farkle_chances(rules))
        self._outright = np.array([rolls[None] / 6**count for count, rolls in table.items()])
        distinct = {options for rolls in table.values() for options in rolls if options}
        kinds = sorted((sorted(options) for options in distinct), key=lambda k: (-len(k), k))
        self.chances = np.array(
            [
                [rolls[frozenset(kind)] / 6**count for kind in kinds]
                for count, rolls in table.items()
            ]
        )
        # By kind of roll and keep. A kind with fewer keeps than the widest repeats its first.
        padded = [kind + kind[:1] * (len(kinds[0]) - len(kind)) for kind in kinds]
        self.gains = np.array([[self.steps(option.points) for option in kind] for kind in padded])
        self.columns = np.array([[self._column(option) for option in kind] for kind in padded])
        self._real = np.arange(len(kinds[0])) < np.array([len(kind) for kind in kinds])[:, None]
        self._starts = np.cumsum([0, *map(len, kinds[:-1])])
        self._widths = self._real.sum(axis=0).tolist()
        self._survival = self._chances_to_bank()

    def steps(self, points: int) -> int:
        return max(round(points / self.step), 1) if points > 0 else 0

    def least(self, points: int) -> int:
        return max(-(-points // self.step), 1)

    def solve(self, stakes: Stakes) -> Floats:
        """The worth of rolling, by steps in hand, dice less one, and lane."""
        bank, dice = stakes.bank, self.dice
        rows, lanes = bank.shape
        offsets, overhang = self._offsets(rows)
        best = np.empty((rows + overhang, self._columns, lanes), bank.dtype)
        best[rows:] = self._past_the_end(stakes, overhang)
        flat = best.reshape(-1, lanes)
        rolling = np.empty((rows, dice, lanes), bank.dtype)
        ending = self._endings(stakes, overhang).astype(bank.dtype)
        chances = self.chances.astype(bank.dtype)
        if lanes < 4:
            choose, offsets = self._choose_narrow, offsets[self._real]
        else:
            choose, offsets = self._choose_wide, offsets.T[self._real.T]
        for held in reversed(range(rows)):
            chosen = choose(flat[held * self._columns :].take(offsets, axis=0))
            if stakes.overshot is not None:
                chosen = np.where(chosen < FORBIDDEN, stakes.overshot, chosen)
            np.add(chances @ chosen, ending, out=rolling[held])
            np.maximum(rolling[held], bank[held], out=best[held, :dice])
            if self._columns > dice:
                best[held, dice:] = rolling[held]
            if stakes.overshot is not None:
                above = bank[min(held + 1, rows - 1)]
                np.copyto(best[held], bank[held], where=above == PAST_TARGET)
        return rolling

    def reach(self, most: int) -> Floats:
        """The best chance that a turn banks at least 0, 1, ... `most` steps."""
        bank = np.full((most + 1, 1), FORBIDDEN)
        bank[-1] = 1
        return np.append(self.solve(Stakes(bank, np.zeros(1)))[:-1, -1, 0], 1)[::-1]

    def banked(self, bank: Floats, rolling: Floats) -> Floats:
        """The chance that a turn played by one solved lane ends with each number of steps."""
        rows, dice = len(bank), self.dice
        offsets, overhang = self._offsets(rows)
        stops = np.ones((rows + overhang, self._columns), bool)
        stops[:rows, :dice] = bank[:, None] >= rolling
        stops[:rows, dice:] = stops[0] = False
        worth = np.full(stops.shape, bank[-1])
        worth[:rows] = np.tile(rolling, self._columns // dice)
        worth[:rows, :dice] = np.maximum(rolling, bank[:, None])
        chance = np.zeros(stops.shape)
        chance[0, dice - 1] = 1
        for held in range(rows):
            going = (chance[held] * ~stops[held]).reshape(-1, dice).sum(axis=0)
            if going.any():
                options = offsets + held * self._columns
                taken = options[np.arange(len(options)), worth.ravel()[options].argmax(axis=1)]
                np.add.at(chance.ravel(), taken, going @ self.chances)
        ends = (chance * stops).sum(axis=1)
        ends[0] = 1 - ends.sum()
        return np.asarray(ends)

    def _column(self, option: Option) -> int:
        return option.next - 1 + (self.dice if option.must_roll else 0)

    def _offsets(self, rows: int) -> tuple[Floats, int]:
        """Each keep as an offset into the flattened table, and the rows needed past its end.

        A keep that leaps the whole table is cut short, so memory does not grow with its points.
        """
        overhang = min(int(self.gains.max()), rows)
        return np.minimum(self.gains, overhang) * self._columns + self.columns, overhang

    def _past_the_end(self, stakes: Stakes, overhang: int) -> Floats:
        bank = stakes.bank[-1] + stakes.per_step * np.arange(1, overhang + 1)[:, None, None]
        survival = self._survival[:, None]
        worth = survival * bank + (1 - survival) * stakes.farkle
        return np.where(bank == PAST_TARGET, PAST_TARGET, worth)

    def _endings(self, stakes: Stakes, overhang: int) -> Floats:
        """The part of a roll's worth that does not depend on what is in hand."""
        ending = np.outer(self.farkle, stakes.farkle)
        if stakes.dead_throw is not None:
            ending[-1] = self.farkle[-1] * stakes.dead_throw
        cut_off = self.chances @ np.maximum(self.gains.max(axis=1) - overhang, 0)
        return np.asarray(ending + (self._outright + cut_off * stakes.per_step)[:, None])

    def _chances_to_bank(self) -> Floats:
        """By column: the chance of getting to bank, for a player who wants nothing more."""
        survival = np.ones(self._columns)
        for _ in range(40 if self._columns > self.dice else 0):
            survival[self.dice :] = (
                self.chances @ survival[self.columns].max(axis=1) + self._outright
            )
        return survival

    def _choose_narrow(self, options: Floats) -> Floats:
        return np.maximum.reduceat(options, self._starts)

    def _choose_wide(self, options: Floats) -> Floats:
        """The same, in passes over whole rows, which is far quicker with many lanes."""
        start = self._widths[0]
        for width in self._widths[1:]:
            np.maximum(options[:width], options[start : start + width], out=options[:width])
            start += width
        return options[: self._widths[0]]


@lru_cache(maxsize=16)
def solver(rules: Rules, step: int) -> TurnSolver:
    return TurnSolver(rules, step)
