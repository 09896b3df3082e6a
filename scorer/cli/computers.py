"""The computer seats of `farkle play`."""

import secrets
from argparse import Namespace
from collections.abc import Iterator

from scorer import Game
from scorer.coach.advice import Coach
from scorer.core import events, parsing
from scorer.core.computer import Computer, computers_from
from scorer.core.errors import FarkleError, InvalidInput
from scorer.core.state import State
from scorer.opponent.levels import choose, is_exact, wants_solution
from scorer.opponent.play import next_move, to_throw
from scorer.opponent.show import Drew, Estimates, Keeps, Remark, WantsThrow
from scorer.store.files.duels import Coaches, cached
from scorer.store.state_dir import user_cache
from scorer.view.computer import said

_MOST_TURNS = 10_000  # with nobody else playing; some house rules make a game that cannot end
_ACTIONS = {events.Rolled: "roll", events.Kept: "keep", events.Banked: "bank"}


def seats_from(arguments: Namespace, names: list[str]) -> dict[str, Computer]:
    levels = []
    for given in arguments.computer:
        name, equals, level = given.rpartition("=")
        if not equals:
            shown = parsing.shown(given)
            raise InvalidInput(f"--computer needs NAME=LEVEL, such as Ben=expert, not {shown}")
        levels.append((name, level))
    if arguments.real_dice and not levels:
        raise InvalidInput("--real-dice needs a --computer to throw them for")
    return computers_from(levels, names, arguments.real_dice)


class Computers:
    """Never waits for a solve. With a seed it starts none either, so that the game can be rerun."""

    def __init__(self, game: Game, seed: str | None) -> None:
        self._game, self._solves = game, seed is None
        self._seed = secrets.randbits(64) if seed is None else parsing.integer("--seed", seed)
        self._coach = Coach(game.rules, cached(game.rules, user_cache()))
        self._coaches = Coaches(user_cache())
        self._has_said_it_estimates = False

    def close(self) -> None:
        self._coaches.close()

    def moves(self) -> Iterator[tuple[State, dict[str, object], list[str]]]:
        """Plays on until a person has something to do. Gives each move with what came before it."""
        game, last_turn = self._game, self._game.turns + _MOST_TURNS
        while (state := game.history.state).player.computer and not state.winner:
            if state.turns > last_turn:
                raise FarkleError(f"nobody has won in {_MOST_TURNS:,} turns")
            coach = self._best_coach(state)
            if state.player.draws:
                move = next_move(game.history, coach, self._seed)
            elif state.roll and not game.history.locked:
                choice = choose(state, coach)
                assert choice.keep
                move = (events.Banked if choice.bank else events.Kept)(choice.keep.dice)
            else:
                return
            game.history = game.history.then(move)
            yield state, *self._told(state, move, coach)

    def request(self) -> str:
        """What a person is to throw, if a computer with real dice is to move."""
        state = self._game.history.state
        if not state.player.computer or state.winner:
            return ""
        count = state.keep.next if state.keep else to_throw(state, choose(state, self._coach))
        return said(WantsThrow(state.player.name, count))

    def _best_coach(self, state: State) -> Coach:
        if self._solves and not self._coach.duel and wants_solution(state):
            self._coach = self._coaches.get(state.rules, two_players=True) or self._coach
        return self._coach

    def _told(
        self, state: State, move: events.Rolled | events.Kept | events.Banked, coach: Coach
    ) -> tuple[dict[str, object], list[str]]:
        name, exact = state.player.name, is_exact(state, coach)
        remarks: list[Remark] = []
        if exact is False and not self._has_said_it_estimates:
            self._has_said_it_estimates = True
            remarks.append(Estimates(name))
        rolled = isinstance(move, events.Rolled)
        remarks.append(
            Drew(name, move.faces) if rolled else Keeps(name, state.find_keep(move.faces))
        )
        values = {"name": name, "action": _ACTIONS[type(move)], "dice": move.faces, "exact": exact}
        return dict(values), list(map(said, remarks))
