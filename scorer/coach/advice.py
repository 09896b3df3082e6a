"""The move that gives the best chance to win."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from scorer.coach import modelled
from scorer.coach.duel import Duel
from scorer.coach.race import Race
from scorer.coach.turn import FORBIDDEN, Floats, Stakes, TurnSolver, exact_step
from scorer.core.keeps import Keep
from scorer.core.rules import Rules
from scorer.core.state import State

_LANES = 64  # turns solved at once


@dataclass(frozen=True)
class Advice:
    win: float
    exact: bool
    keep: Keep | None = None  # None before a turn's first roll
    bank: bool = False
    piggyback: bool = False  # before the first roll: take the one on offer


@dataclass(frozen=True)
class SolvedTurn:
    """The mover's chance to win at every point of one turn."""

    solver: TurnSolver
    stakes: Stakes  # one lane
    worths: Floats  # of rolling, by steps in hand and dice less one
    exact: bool

    def advise(self, state: State, bank_takes_best: bool = False) -> Advice:
        """With `bank_takes_best`, as at the box, only the highest-scoring keep can be banked."""
        keeps = state.keeps
        if not keeps:
            fresh, offer = self.rolling(0, state.rules.dice), state.piggyback
            riding = self.rolling(offer.points, offer.dice) if offer else 0.0
            return Advice(max(fresh, riding), self.exact, piggyback=riding > fresh)
        moves = [(self.rolling(state.carried + k.points, k.next), False, k) for k in keeps]
        for keep in keeps[:1] if bank_takes_best else keeps:
            if (win := self.banking(state, keep)) is not None:
                moves.append((win, True, keep))
        win, bank, keep = max(moves, key=lambda move: (move[0], move[1], move[2].points))
        return Advice(win, self.exact, keep, bank)

    def rolling(self, total: int, dice: int) -> float:
        """The chance to win on rolling `dice` with `total` in hand."""
        return min(max(float(self.worths[self._row(total), dice - 1]), 0.0), 1.0)

    def banking(self, state: State, keep: Keep) -> float | None:
        """The chance to win on banking this keep; None if that is illegal or loses on the spot."""
        me, total = state.player, state.carried + keep.points
        if state.bar_to_banking(keep):
            return None
        if total == state.room:
            return 1.0
        if state.last_turns is not None and me.score + total <= state.leader.score:
            return None
        # Where steps are rounded, a legal total may fall on a forbidden one.
        allowed = (worth for worth in self.stakes.bank[self._row(total) :, 0] if worth > FORBIDDEN)
        return float(next(allowed, 0.0))

    def losing(self, farkle: bool = True, dead_throw: bool = False) -> float:
        """The chance to win after the turn is lost."""
        particular = self.stakes.dead_throw if dead_throw else None
        if not farkle:
            particular = self.stakes.overshot
        return float((self.stakes.farkle if particular is None else particular)[0])

    def _row(self, total: int) -> int:
        return min(self.solver.steps(total), len(self.worths) - 1)


class Coach:
    """Exact for two players once it has the solved `duel`; otherwise it uses the race."""

    def __init__(self, rules: Rules, duel: Duel | None = None) -> None:
        self.rules, self.duel = rules, duel
        self._race = Race(rules)
        rounded = self._race.turn.step != exact_step(rules)
        self._last_turn_is_exact = not (rounded or modelled.approximated(rules, modelled.LAST_TURN))
        self._recent = lru_cache(maxsize=4)(lambda start: next(self.turns([start])))

    def advise(self, state: State, bank_takes_best: bool = False) -> Advice:
        return self.turn(state).advise(state, bank_takes_best)

    def turn(self, state: State) -> SolvedTurn:
        return self._recent(state.between_turns().but(offer=None, ending=None))

    def turns(self, states: Iterable[State]) -> Iterator[SolvedTurn]:
        """The turn of each position. Solving them side by side is several times quicker."""
        for _, alike in itertools.groupby(states, self._duel_covers):
            while batch := list(itertools.islice(alike, _LANES)):
                yield from self._solve(batch)

    def chances(self, state: State, turn: SolvedTurn | None = None) -> dict[str, float]:
        """Everyone's chance at the start of this turn."""
        if state.winner or len(state.players) == 1:
            winner = state.winner or state.player.name
            return {player.name: float(player.name == winner) for player in state.players}
        # Among three or more, judging the mover one way and the rest another makes the graph jump.
        if len(state.players) > 2 and not state.last_turns:
            return _shared(1, self._race.weights(state))
        win, mover = (turn or self.turn(state)).rolling(0, self.rules.dice), state.player.name
        if len(state.players) == 2:
            return {mover: win, state.players[1 - state.seat].name: 1 - win}
        others = {name: w for name, w in self._race.weights(state).items() if name != mover}
        return _shared(1 - win, others) | {mover: win}

    def _duel_covers(self, state: State) -> bool:
        rules = self.rules
        if not self.duel or len(state.players) != 2:
            return False
        return all(
            0 <= player.score < rules.target
            and player.score % self.duel.turn.step == 0
            and (player.on_board == (player.score > 0) or not rules.entry)
            for player in state.players
        )

    def _solve(self, states: Sequence[State]) -> Iterator[SolvedTurn]:
        if self.duel and self._duel_covers(states[0]):
            solver, exact = self.duel.turn, [True] * len(states)
            lanes = [self.duel.stakes_at(state) for state in states]
        else:
            solver, exact = self._race.turn, [self._is_last_turn(state) for state in states]
            lanes = [self._race.stakes(state) for state in states]
        worths = solver.solve(_side_by_side(lanes))
        for n, lane in enumerate(lanes):
            yield SolvedTurn(solver, lane, worths[: len(lane.bank), :, n], exact[n])

    def _is_last_turn(self, state: State) -> bool:
        """The very last turn only has a total to pass, which the race solves exactly."""
        alone = state.last_turns == frozenset([state.player.name]) and len(state.players) > 1
        return alone and self._last_turn_is_exact and self._race.follows_to_the_lead(state)


def _side_by_side(lanes: Sequence[Stakes]) -> Stakes:
    bank = np.empty((max(len(lane.bank) for lane in lanes), len(lanes)))
    for n, lane in enumerate(lanes):
        bank[: len(lane.bank), n] = lane.bank[:, 0]
        bank[len(lane.bank) :, n] = lane.bank[-1, 0]

    def joined(worths: list[Floats | None]) -> Floats | None:
        given = [worth for worth in worths if worth is not None]
        return np.concatenate(given) if given else None

    return Stakes(
        bank,
        np.concatenate([lane.farkle for lane in lanes]),
        joined([lane.dead_throw for lane in lanes]),
        joined([lane.overshot for lane in lanes]),
    )


def _shared(whole: float, weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {name: whole * weight / total for name, weight in weights.items()}
