"""Best play within one turn, for any worth of banking and of a farkle.

Points are counted in steps: the largest amount that divides every score, unless that is so small
that it has to be rounded. Several positions, called lanes, are solved at once.
"""

import itertools
import math
from collections import Counter
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorer.core.keeps import keeps_of
from scorer.core.rules import Rules

Floats = NDArray[Any]
FORBIDDEN = -1e9  # the worth of a bank that is not allowed
Options = frozenset[tuple[int, int]]  # (points, dice to roll next) for each legal keep


@lru_cache(maxsize=16)
def outcomes(rules: Rules) -> dict[int, Counter[Options | None]]:
    """For each number of dice, how many of its rolls offer which keeps. None wins outright."""
    table: dict[int, Counter[Options | None]] = {}
    for count in range(1, rules.dice + 1):
        table[count] = Counter()
        for roll in itertools.combinations_with_replacement(range(1, 7), count):
            ways = math.factorial(count) // math.prod(map(math.factorial, Counter(roll).values()))
            wins = rules.six_of_a_kind_wins and roll == (roll[0],) * 6
            options = frozenset((keep.points, keep.next) for keep in keeps_of(roll, rules))
            table[count][None if wins else options] += ways
    return table


def farkle_chances(rules: Rules) -> list[float]:
    return [rolls[frozenset()] / 6**count for count, rolls in outcomes(rules).items()]


@lru_cache(maxsize=16)
def exact_step(rules: Rules) -> int:
    every = (options for rolls in outcomes(rules).values() for options in rolls if options)
    return math.gcd(*(points for options in every for points, _ in options))


class TurnSolver:
    def __init__(self, rules: Rules, step: int) -> None:
        self.step, self.dice = step, rules.dice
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
        # A keep as an offset into a flattened table of (steps gained, dice left).
        offsets = [[self.steps(p) * self.dice + left - 1 for p, left in kind] for kind in kinds]
        widest = len(kinds[0])
        self.padded = np.array([kind + kind[:1] * (widest - len(kind)) for kind in offsets])
        self._flat = np.concatenate(offsets)
        self._starts = np.cumsum([0, *map(len, kinds[:-1])])
        layers = list(itertools.zip_longest(*offsets))
        self._layered = np.array([at for layer in layers for at in layer if at is not None])
        self._widths = [sum(at is not None for at in layer) for layer in layers]
        self.longest = int(self._flat.max()) // self.dice

    def steps(self, points: int) -> int:
        return max(round(points / self.step), 1) if points > 0 else 0

    def least(self, points: int) -> int:
        return max(-(-points // self.step), 1)

    def solve(self, bank: Floats, farkle: Floats, outright: float = 1.0) -> Floats:
        """The worth of rolling, by steps in hand, dice less one, and lane.

        `bank` is the worth of banking, by steps in hand and lane. Past its end the player banks.
        """
        rows, lanes = bank.shape
        best = np.empty((rows + self.longest, self.dice, lanes), bank.dtype)
        best[rows:] = bank[-1]
        flat = best.reshape(-1, lanes)
        rolling = np.empty((rows, self.dice, lanes), bank.dtype)
        ending = (np.outer(self.farkle, farkle) + self._outright[:, None] * outright).astype(
            bank.dtype
        )
        chances = self.chances.astype(bank.dtype)
        choose = self._choose_narrow if lanes < 4 else self._choose_wide
        for held in reversed(range(rows)):
            np.add(chances @ choose(flat[held * self.dice :]), ending, out=rolling[held])
            np.maximum(rolling[held], bank[held], out=best[held])
        return rolling

    def _choose_narrow(self, ahead: Floats) -> Floats:
        return np.maximum.reduceat(ahead.take(self._flat, axis=0), self._starts)

    def _choose_wide(self, ahead: Floats) -> Floats:
        """The same, in passes over whole rows, which is far quicker with many lanes."""
        options = ahead.take(self._layered, axis=0)
        start = self._widths[0]
        for width in self._widths[1:]:
            np.maximum(options[:width], options[start : start + width], out=options[:width])
            start += width
        return options[: self._widths[0]]

    def reach(self, most: int) -> Floats:
        """The best chance that a turn gains at least 0, 1, ... `most` steps."""
        bank = np.full((most + 1, 1), FORBIDDEN)
        bank[-1] = 1
        return np.append(self.solve(bank, np.zeros(1))[:-1, -1, 0], 1)[::-1]

    def banked(self, bank: Floats, rolling: Floats) -> Floats:
        """The chance that a turn played by one solved lane ends with each number of steps."""
        size = len(bank) + self.longest
        stops = np.ones((size, self.dice), bool)
        stops[: len(bank)] = bank[:, None] >= rolling
        stops[0] = False
        worth = np.full((size, self.dice), bank[-1])
        worth[: len(bank)] = np.maximum(rolling, bank[:, None])
        chance = np.zeros((size, self.dice))
        chance[0, -1] = 1
        for held in range(len(bank)):
            if (going := chance[held] * ~stops[held]).any():
                options = self.padded + held * self.dice
                taken = options[np.arange(len(options)), worth.ravel()[options].argmax(axis=1)]
                np.add.at(chance.ravel(), taken, going @ self.chances)
        ends = (chance * stops).sum(axis=1)
        ends[0] = 1 - ends.sum()
        return np.asarray(ends)


@lru_cache(maxsize=16)
def solver(rules: Rules, step: int) -> TurnSolver:
    return TurnSolver(rules, step)
