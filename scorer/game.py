"""The public face of a game, in the game's own words."""

from collections.abc import Iterable
from typing import Any, Self

import msgspec

from scorer.core import events, moves, names, parsing
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.history import History
from scorer.core.keeps import STANDARD, Keep, keeps_of
from scorer.core.rules import MAX_POINTS, Rules
from scorer.core.state import State
from scorer.core.words import tr
from scorer.formats import notation, upgrade

MAX_JSON_LENGTH = 4_000_000


class Game:
    """A game of Farkle. A refused move raises a `FarkleError` and changes nothing."""

    def __init__(self, players: Iterable[str], rules: Rules = STANDARD) -> None:
        if isinstance(players, str):
            raise InvalidInput(f"players must be a list of names, not {parsing.shown(players)}")
        self.history = History.begin(players, rules)  # for the commands; no part of the public API

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The game that `to_json` saved. Its moves can still be undone and its turns corrected."""
        game = cls.__new__(cls)
        game.history = notation.restored_game(_stored_in(text))
        return game

    def to_json(self) -> str:
        return msgspec.json.encode(notation.stored_game(self.history)).decode()

    @property
    def rules(self) -> Rules:
        return self.history.state.rules

    @property
    def player(self) -> str:
        return self.history.state.player.name

    @property
    def round(self) -> int:
        return self.history.state.round

    @property
    def turns(self) -> int:
        """How many have been finished, which is the number that `correct` knows the last by."""
        return self.history.state.turns

    @property
    def scores(self) -> dict[str, int]:
        return self.history.state.scores

    @property
    def winner(self) -> str | None:
        return None if self.drawn else self.history.state.winner

    @property
    def drawn(self) -> bool:
        """The game is over with no winner, because it ended level at no points."""
        return self.history.state.drawn

    @property
    def tied(self) -> tuple[str, ...]:
        """Those who ended level with the winner, who got there first."""
        return () if self.drawn else self.history.state.tied

    @property
    def legal_keeps(self) -> tuple[Keep, ...]:
        return self.history.state.keeps

    @property
    def turn_total(self) -> int:
        """With the chosen keep, which is the highest-scoring one until `keep` says otherwise."""
        return self.history.state.turn_total

    @property
    def dice_to_roll(self) -> int:
        keep = self.history.state.keep
        return keep.next if keep else self.rules.dice

    def roll(self, dice: str | Iterable[int], *, piggyback: bool | None = None) -> tuple[Keep, ...]:
        """Returns the legal keeps. With none the turn is lost, and has passed.

        Without a `keep` first, the best keep that leaves this many dice is taken. Rolling the dice
        that a bank left takes the piggyback, unless `piggyback` is False.
        """
        faces, state = parsing.faces(dice), self.history.state
        kept = [] if self.history.locked or state.winner else _implied_keep(state, len(faces))
        if piggyback is None:
            piggyback = state.piggyback is not None and state.piggyback.dice == len(faces)
        self._play(*kept, events.Rolled(faces, piggyback))
        after = self.history.state
        return keeps_of(faces, self.rules) if after.outright else after.keeps

    def keep(self, dice: str | Iterable[int] | Keep) -> Keep:
        self._play(events.Kept(dice.dice if isinstance(dice, Keep) else parsing.faces(dice)))
        assert self.history.state.keep
        return self.history.state.keep

    def bank(self) -> int:
        """Returns the points banked."""
        state = self.history.state
        self._play(events.Banked(state.keep.dice if state.keep else ()))
        return state.turn_total

    def turn(self, points: int | str) -> None:
        """Writes the player's whole turn down as `points`, or "farkle", whatever was rolled."""
        self._play(events.Written(*_result(points)))

    def skip(self) -> None:
        """The player misses this turn. It is no farkle."""
        self._play(events.Skipped())

    def again(self) -> None:
        """The last roll did not count, even if it was a farkle. Its player throws it again."""
        self._play(events.Rethrown())

    def correct(self, turn: int | str, points: int | str) -> None:
        """Makes a finished turn worth `points`, or "farkle". The game's first turn is 1."""
        index = parsing.whole_number(tr("the turn"), turn, 1, MAX_POINTS) - 1
        self._play(events.Corrected(index, *_result(points)))

    def undo(self) -> None:
        history = self.history
        played = [n for n in range(len(history.events)) if not history.by_computer(n)]
        if not played:
            raise IllegalMove(tr("nothing to undo"))
        last = played[-1]
        implied = last > 0 and isinstance(history.events[last - 1], events.KeepImplied)
        self.history = history.cut(last - 1 if implied else last)

    def join(self, name: str) -> None:
        self._play(events.Joined(name))

    def leave(self, name: str) -> None:
        self._play(events.Left(names.find(parsing.player_name(name), self.scores) or name))

    def _play(self, *happened: events.Event) -> None:
        self.history = self.history.then(*happened)


def _stored_in(text: str | bytes) -> notation.StoredGame:
    if len(text) > MAX_JSON_LENGTH:
        raise InvalidInput(f"the saved game is over the limit of {MAX_JSON_LENGTH:,} characters")
    with notation.checking("the saved game"):
        text = (text.decode() if isinstance(text, bytes) else text).removeprefix("\ufeff")
        return upgrade.game(msgspec.json.decode(text, type=dict[str, Any]))


def _result(points: int | str) -> tuple[int, bool]:
    """A turn's points, and whether it was a farkle."""
    if isinstance(points, str) and points.strip().isalpha():
        parsing.one_of("result", points, ["farkle"])
        return 0, True
    return parsing.integer(tr("a turn's points"), points), False


def _implied_keep(state: State, count: int) -> list[events.KeepImplied]:
    if count not in state.counts:
        raise moves.wrong_count(state.counts, count)
    return [events.KeepImplied(keep.dice) for keep in state.keeps if keep.next == count][:1]
