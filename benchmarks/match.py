"""Many two-player games on the standard sheet at once, each seat by the coach or a folk rule."""

import numpy as np

from scorer.coach.duel import Duel
from scorer.coach.turn import FORBIDDEN, Floats, Stakes

_ENTRY = 10  # steps of 50
_FOLK_BANKS_FROM = np.array([0, 6, 7, 9999, 9999, 9999])  # steps, by dice left less one


class Match:
    def __init__(self, duel: Duel) -> None:
        self._turn, self._goal, self._rng = duel.turn, duel.goal, np.random.default_rng(0)
        goal, theirs = duel.goal, np.arange(duel.goal)
        self._rows = rows = len(duel.worths(theirs * 0, theirs)[0])
        self._bank = np.ones((goal, rows, goal), np.float32)
        self._roll = np.zeros((goal, rows, 6, goal), np.float32)
        for mine in range(goal):
            bank, farkle = duel.worths(np.full(goal, mine), theirs)
            self._bank[mine, : len(bank)] = bank
            self._roll[mine, : len(bank)] = duel.turn.solve(Stakes(bank, farkle))
        passing = np.append(np.full(2 * rows, FORBIDDEN), 1)[:, None]
        chase = duel.turn.solve(Stakes(passing, np.zeros(1)))
        self._chase = chase[::-1, :, 0]  # by steps still needed
        self._keeps = duel.turn.gains * 6 + duel.turn.columns

    def first_seat_wins(self, games: int, coached: tuple[bool, bool]) -> float:
        mine, theirs, held, seat = (np.zeros(games, int) for _ in range(4))
        dice, wins, cumulative = np.full(games, 5), 0, self._turn.chances.cumsum(axis=1)
        while len(mine):
            kind = (self._rng.random((len(mine), 1)) > cumulative[dice]).sum(axis=1)
            farkle = kind == len(self._keeps)
            gain, left = np.divmod(self._keeps[np.where(farkle, 0, kind)], 6)
            total, chasing = held[:, None] + gain, theirs >= self._goal
            needed = np.maximum(np.where(mine == 0, _ENTRY, 1), (theirs - mine + 1) * chasing)
            choice, banks = (
                np.where(np.array(coached)[seat], by_coach, by_folk)
                for by_coach, by_folk in zip(
                    self._coach(mine, theirs, total, left, needed),
                    self._folk(mine, chasing, total, left, needed),
                    strict=True,
                )
            )
            each = np.arange(len(mine))
            held, dice, banks = total[each, choice], left[each, choice], banks & ~farkle
            mine, ended = mine + held * banks, banks | farkle
            over = ended & chasing
            wins += int((over & (banks == (seat == 0))).sum())
            mine, theirs = np.where(ended, theirs, mine), np.where(ended, mine, theirs)
            held, dice, seat = held * ~ended, np.where(ended, 5, dice), seat ^ ended
            mine, theirs, held, dice, seat = (v[~over] for v in (mine, theirs, held, dice, seat))
        return wins / games

    def _coach(
        self, mine: Floats, theirs: Floats, total: Floats, left: Floats, needed: Floats
    ) -> tuple[Floats, Floats]:
        a, b = mine[:, None], np.minimum(theirs, self._goal - 1)[:, None]
        chasing = (theirs >= self._goal)[:, None]
        held, short = np.minimum(total, self._rows - 1), needed[:, None] - total
        bank = np.where(chasing, np.where(short <= 0, 2, FORBIDDEN), self._bank[a, held, b])
        roll = np.where(
            chasing,
            self._chase[np.clip(short, 0, 2 * self._rows), left],
            self._roll[a, held, left, b],
        )
        return np.maximum(bank, roll).argmax(axis=1), bank.max(axis=1) >= roll.max(axis=1)

    def _folk(
        self, mine: Floats, chasing: Floats, total: Floats, left: Floats, needed: Floats
    ) -> tuple[Floats, Floats]:
        """Keeps the highest-scoring dice, and rolls on while banking is illegal or would lose."""
        choice = total.argmax(axis=1)
        held, dice = total.max(axis=1), left[np.arange(len(left)), choice]
        wants = chasing | (mine + held >= self._goal) | (held >= _FOLK_BANKS_FROM[dice])
        return choice, wants & (held >= needed)
