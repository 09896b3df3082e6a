"""The move that gives the best chance to win."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from scorer.coach.duel import Duel
from scorer.coach.race import Race
from scorer.coach.turn import FORBIDDEN, Floats, TurnSolver, exact_step
from scorer.core.keeps import Keep
from scorer.core.rules import Rules
from scorer.core.state import State


@dataclass(frozen=True)
class Advice:
    win: float
    exact: bool
    keep: Keep | None = None  # None before a turn's first roll
    bank: bool = False


@dataclass(frozen=True)
class _Turn:
    """One player's turn, solved."""

    solver: TurnSolver
    bank: Floats
    rolling: Floats
    farkle: float
    exact: bool


class Coach:
    """Exact for two players once it has the solved `duel`; otherwise it uses the race."""

    def __init__(self, rules: Rules, duel: Duel | None = None) -> None:
        self.rules, self.duel = rules, duel
        self._race = Race(rules)
        self._solved = lru_cache(maxsize=4)(self._solve)

    def advise(self, state: State, bank_takes_best: bool = False) -> Advice:
        """With `bank_takes_best`, as at the box, only the highest-scoring keep can be banked."""
        turn = self._turn(state)
        if not state.roll:
            return Advice(self.rolling(state, 0, self.rules.dice), turn.exact)
        moves = [
            (self.rolling(state, state.carried + k.points, k.next), False, k) for k in state.keeps
        ]
        for keep in state.keeps[:1] if bank_takes_best else state.keeps:
            if (win := self.banking(state, state.carried + keep.points)) is not None:
                moves.append((win, True, keep))
        win, bank, keep = max(moves, key=lambda move: (move[0], move[1], move[2].points))
        return Advice(win, turn.exact, keep, bank)

    def rolling(self, state: State, total: int, dice: int) -> float:
        """The chance to win on rolling `dice` with `total` in hand."""
        turn = self._turn(state)
        held = min(turn.solver.steps(total), len(turn.bank) - 1)
        return float(np.clip(turn.rolling[held, dice - 1], 0, 1))

    def banking(self, state: State, total: int) -> float | None:
        """The chance to win on banking `total`; None if that is illegal or loses on the spot."""
        me, leader = state.player, state.leader
        loses = state.last_turns is not None and me != leader and me.score + total <= leader.score
        if total < state.least_bank or loses:
            return None
        turn = self._turn(state)
        # Where steps are rounded, a legal total may fall on a forbidden one.
        allowed = turn.bank[min(turn.solver.steps(total), len(turn.bank) - 1) :]
        return float(allowed[allowed > FORBIDDEN / 2][0])

    def farkling(self, state: State) -> float:
        return self._turn(state).farkle

    def chances(self, state: State) -> dict[str, float]:
        """Everyone's chance at the start of this turn."""
        if state.winner:
            return {player.name: float(player.name == state.winner) for player in state.players}
        weights = self._race.weights(state)
        # Among three or more, judging the mover one way and the rest another makes the graph jump.
        if len(weights) == 2 or (state.last_turns and len(weights) > 2):
            win = self.rolling(state, 0, self.rules.dice)
            del weights[state.player.name]
            chances = {name: (1 - win) * w / sum(weights.values()) for name, w in weights.items()}
            return chances | {state.player.name: win}
        return {name: weight / sum(weights.values()) for name, weight in weights.items()}

    def _turn(self, state: State) -> _Turn:
        return self._solved(replace(state, roll=(), keep=None, carried=0, offer=None, ending=None))

    def _solve(self, state: State) -> _Turn:
        duel, step = self.duel, exact_step(self.rules)
        ordinary = all(
            0 <= p.score < self.rules.target
            and p.score % step == 0
            and (p.on_board == (p.score > 0) or not self.rules.entry)
            for p in state.players
        )
        if duel and len(state.players) == 2 and ordinary:
            scores = (
                np.array([state.players[n].score // step]) for n in (state.seat, 1 - state.seat)
            )
            solver, (bank, farkle), exact = duel.turn, duel.worths(*scores), True
        else:
            solver, (bank, farkle) = self._race.turn, self._race.worths(state)
            # The very last turn only has a total to pass, which the race solves exactly.
            exact = state.last_turns == frozenset([state.player.name]) and solver.step == step
        bank = bank.astype(np.float64)
        return _Turn(
            solver, bank[:, 0], solver.solve(bank, farkle)[..., 0], float(farkle[0]), exact
        )
