"""Chances to win for any number of players and any options, approximately.

Everyone is taken to play for points after this turn, which makes the game a race: whoever needs
the fewest turns to reach the target wins. Last turns in a final round are played to pass the lead.
"""

import numpy as np

from scorer.coach.odds import points_play
from scorer.coach.turn import FORBIDDEN, Floats, exact_step, solver
from scorer.core.moves import FARKLES_FOR_PENALTY
from scorer.core.rules import Rules
from scorer.core.state import Player, State

_MOST_STEPS = 300
_HEADROOM = 120
_MOST_TURNS = 400


class Race:
    def __init__(self, rules: Rules) -> None:
        self._rules, step = rules, exact_step(rules)
        span = max(rules.target, rules.entry, rules.min_bank)
        self.turn = turn = solver(rules, step * -(-span // (step * _MOST_STEPS)))
        self._goal = turn.least(rules.target)
        self._reach = turn.reach(2 * (turn.least(span) + _HEADROOM))
        gains, first_gains = (
            self._gains(n) for n in (rules.min_bank, max(rules.entry, rules.min_bank))
        )
        # By turns taken and steps to go: the chance of not being there yet.
        short = [np.arange(len(gains)) > 0]
        short_off_board = short[:]
        while len(short) < _MOST_TURNS and short[-1][self._goal] > 1e-5:
            entering = np.convolve(short[-1], np.append(0, first_gains[1:]))[: len(gains)]
            short_off_board.append(entering + first_gains[0] * short_off_board[-1])
            short.append(np.convolve(short[-1], gains)[: len(gains)])
        self._short = {True: np.array(short, float), False: np.array(short_off_board, float)}

    def worths(self, state: State) -> tuple[Floats, Floats]:
        """The mover's chance after banking, by steps in hand, and after a farkle."""
        me, step = state.player, self.turn.step
        others = [*state.players[state.seat + 1 :], *state.players[: state.seat]]
        lead = max((player.score for player in others), default=0)
        needed = max(max(self._rules.target, lead) - me.score, state.least_bank)
        rows = min(self.turn.least(needed), 2 * _MOST_STEPS) + _HEADROOM
        totals = me.score + step * np.arange(rows)
        if state.last_turns is not None:
            chasers = [player for player in others if player.name in state.last_turns]
            bank, farkle = np.where(totals > lead, self._holds(totals, chasers), FORBIDDEN), 0.0
            if me == state.leader:
                farkle = float(self._holds(totals[:1], chasers)[0])
        else:
            finishing = self._holds(totals, others if self._rules.final_round else [])
            bank = np.where(
                totals < self._rules.target, self._outruns(totals, True, others), finishing
            )
            bank = np.minimum.accumulate(bank[::-1])[::-1]
            penalised = me.farkles == FARKLES_FOR_PENALTY - 1
            fallen = np.array([me.score - penalised * self._rules.farkle_penalty])
            farkle = min(float(self._outruns(fallen, me.on_board, others)[0]), float(bank[0]))
        bank[: self.turn.least(state.least_bank)] = FORBIDDEN
        bank[-1] = max(bank[-1], 0)
        return bank[:, None], np.array([farkle])

    def weights(self, state: State) -> dict[str, float]:
        """In proportion to each player's chance at the start of this turn."""
        players = [*state.players[state.seat :], *state.players[: state.seat]]
        chasers = [p for p in players[1:] if p.name in (state.last_turns or ())]
        lead, weights = np.array([state.leader.score]), {}
        for index, player in enumerate(players):
            if state.last_turns is None:
                before, after = players[:index], players[index + 1 :]
                chance = self._outruns(np.array([player.score]), player.on_board, before, after)
            elif player == state.leader:
                chance = self._holds(lead, chasers)
            else:
                chance = 1 - self._holds(lead, [player] if player in chasers else [])
            weights[player.name] = float(chance[0]) + 1e-12
        return weights

    def _gains(self, least_bank: int) -> Floats:
        play = points_play(self._rules, least_bank)
        ends = play.turn.banked(play.bank, play.rolling)
        steps = np.round(np.arange(len(ends)) * play.turn.step / self.turn.step).astype(int)
        size = self._goal + _HEADROOM
        return np.bincount(np.minimum(steps, size - 1), ends, size)

    def _still_short(self, scores: Floats | int, on_board: bool) -> Floats:
        table = self._short[on_board]
        to_go = -((scores - self._rules.target) // self.turn.step)
        return table[:, np.clip(to_go, 1, table.shape[1] - 1)]

    def _outruns(
        self,
        scores: Floats,
        on_board: bool,
        before: list[Player],
        after: list[Player] | None = None,
    ) -> Floats:
        finishes = -np.diff(self._still_short(scores, on_board), axis=0)
        unbeaten = np.ones(len(finishes))
        for player in before:
            unbeaten *= self._still_short(player.score, player.on_board)[1:]
        for player in after or []:
            unbeaten *= self._still_short(player.score, player.on_board)[:-1]
        # Alone, every line of play wins in the end, so prefer the quicker.
        haste = 1 if before or after else 0.99 ** np.arange(1, len(finishes) + 1)
        return np.asarray((unbeaten * haste) @ finishes)

    def _holds(self, totals: Floats, chasers: list[Player]) -> Floats:
        chance = np.ones(len(totals))
        for player in chasers:
            least = max(self._rules.min_bank, 0 if player.on_board else self._rules.entry)
            to_pass = np.maximum(
                (totals - player.score) // self.turn.step + 1, self.turn.least(least)
            )
            chance *= 1 - self._reach[np.minimum(to_pass, len(self._reach) - 1)]
        return chance
