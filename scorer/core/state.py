"""A position in a game. Immutable, so undo is a step back along a list."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from scorer.core import parsing, phrases
from scorer.core.computer import Computer
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.keeps import Keep, keeps_of, listed, set_after, why_illegal
from scorer.core.parsing import Faces
from scorer.core.rules import Rules
from scorer.core.words import phrase, tr


class _Copyable:
    def but(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, at a sixth of its cost: replaying a game is mostly this."""
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        return copy


@dataclass(frozen=True)
class Player(_Copyable):
    name: str
    score: int = 0
    on_board: bool = False  # from the start, if there is no entry minimum
    farkles: int = 0  # in a row
    scored_at: int = 0  # the turn that made this score: a tie goes to the earlier
    id: int = 0  # counted from 0 in order of joining; outlasts any change of name or seat
    computer: Computer | None = None
    has_scored: bool = False

    @property
    def draws(self) -> bool:
        """Whether their dice are drawn by the box, and never touch the tray."""
        return self.computer is not None and not self.computer.real_dice


@dataclass(frozen=True)
class Offer:
    """What the last bank left for a piggyback."""

    points: int
    dice: int
    kept_set: Faces = ()


@dataclass(frozen=True)
class Ending(_Copyable):
    """How a turn ended."""

    name: str = ""
    points: int = 0  # what the score moved by: a bank, or below 0 for a penalty
    farkle: bool = False
    roll: Faces = ()  # the last one; empty if nobody read it
    overshot: bool = False  # every keep would have passed the target of an exact finish
    outright: bool = False  # the roll won the game by itself
    dead_throw: bool = False  # a farkle with all the dice
    skipped: bool = False
    player: int = 0  # their id
    round: int = 1


class BankBar(StrEnum):
    """Why a keep cannot be banked."""

    TOO_LITTLE = "too_little"
    HOT_DICE = "hot_dice"


@dataclass(frozen=True)
class State(_Copyable):
    """Everything that decides what may happen next."""

    rules: Rules
    players: tuple[Player, ...]  # by seat
    seat: int = 0
    turns: int = 0  # finished so far
    carried: int = 0  # from this turn's earlier rolls
    roll: Faces = ()  # the scoring roll on the table; empty between turns
    keep: Keep | None = None
    kept_set: Faces = ()  # under `extend_sets`: from earlier rolls, for this roll's dice to join
    offer: Offer | None = None
    last_turns: frozenset[str] | None = None  # in the final round: who has yet to play
    won_by: int | None = None  # the winner's id
    arrivals: tuple[int, ...] = ()  # where the first to the target wins: the ids, in that order
    finalists: frozenset[int] = frozenset()  # the ids of any who left when it should have been over
    outright: bool = False  # the last turn ended in a roll that wins by itself
    ending: Ending | None = None  # of the previous turn
    departed: tuple[Player, ...] = ()  # those who left
    rounds_done: int = 0
    had_turn: frozenset[int] = frozenset()  # the ids of those who have played in this round

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def everyone(self) -> tuple[Player, ...]:
        """The sheet's columns: those seated, then those who left."""
        return self.players + self.departed

    @property
    def contenders(self) -> tuple[Player, ...]:
        """Those who can win: the seated, and any who left a game that should have been over."""
        if not self.finalists:
            return self.players
        return self.players + tuple(p for p in self.departed if p.id in self.finalists)

    @property
    def scores(self) -> dict[str, int]:
        """Someone who has left stands for a seated namesake only if they are the winner."""
        scores: dict[str, int] = {}
        for player in self.contenders:
            if player.name not in scores or player.id == self.won_by:
                scores[player.name] = player.score
        return scores

    @property
    def champion(self) -> Player | None:
        """The winner. After a correction it may be someone who has left."""
        if self.won_by is None:
            return None
        return next(player for player in self.everyone if player.id == self.won_by)

    @property
    def winner(self) -> str | None:
        return champion.name if (champion := self.champion) else None

    @property
    def tied(self) -> tuple[str, ...]:
        """Those who ended level with the winner, who got there first."""
        if not (champion := self.champion) or self.outright:
            return ()
        others = (player for player in self.contenders if player.id != champion.id)
        return tuple(player.name for player in others if player.score == champion.score)

    @property
    def drawn(self) -> bool:
        """The game is over, but `winner` is level with the others at no points, and has not won."""
        return bool(self.tied) and self.leader.score <= 0

    @property
    def round(self) -> int:
        """Counted from 1. A finished game stays in the round of its last turn."""
        return self.ending.round if self.winner and self.ending else self.rounds_done + 1

    @property
    def room(self) -> int | None:
        """Under an exact finish, what the player to move is short of the target."""
        return self.rules.target - self.player.score if self.rules.exact_finish else None

    @property
    def keeps(self) -> tuple[Keep, ...]:
        """The legal keeps of the roll on the table, highest first."""
        if not self.roll:
            return ()
        keeps, room = keeps_of(self.roll, self.rules, self.kept_set), self.room
        return keeps if room is None else tuple(k for k in keeps if self.carried + k.points <= room)

    @property
    def turn_total(self) -> int:
        return self.carried + (self.keep.points if self.keep else 0)

    @property
    def least_bank(self) -> int:
        """Meeting an exact finish is always enough, or a player close to it could never win."""
        least = max(self.rules.min_bank, 0 if self.player.on_board else self.rules.entry)
        return least if self.room is None else min(least, self.room)

    @property
    def bank_bar(self) -> BankBar | None:
        """Why the best keep cannot be banked now; None if it can, or there is no roll."""
        return self.bar_to_banking(self.keeps[0]) if self.roll else None

    @property
    def leader(self) -> Player:
        return max(self.contenders, key=lambda player: (player.score, -player.scored_at))

    @property
    def piggyback(self) -> Offer | None:
        if not self.offer or self.roll or not self.player.on_board:
            return None
        return self.offer if self.room is None or self.offer.points < self.room else None

    @property
    def counts(self) -> list[int]:
        """How many dice may be rolled next."""
        if self.roll:
            return sorted({keep.next for keep in self.keeps})
        return sorted({self.rules.dice, *([self.piggyback.dice] if self.piggyback else [])})

    def between_turns(self) -> Self:
        """With nothing on the table or in hand."""
        return self.but(roll=(), keep=None, carried=0, kept_set=())

    def set_after(self, keep: Keep) -> Faces:
        """What `kept_set` will be for the next roll."""
        return set_after(keep, self.rules, self.kept_set)

    def find_keep(self, dice: Faces) -> Keep:
        for keep in self.keeps:
            if keep.dice == dice:
                return keep
        if any(keep.dice == dice for keep in keeps_of(self.roll, self.rules, self.kept_set)):
            why = tr(
                "{dice} would pass the target of {target}",
                dice=phrases.spaced(dice),
                target=self.rules.target,
            )
        else:
            why = why_illegal(self.roll, dice, self.rules, self.kept_set)
        raise IllegalMove(
            tr("{reason}; legal keeps: {keeps}", reason=why, keeps=listed(self.keeps))
        )

    def bar_to_banking(self, keep: Keep) -> BankBar | None:
        total = self.carried + keep.points
        must_roll = self.rules.must_roll_hot_dice and total != self.room
        if must_roll and any(other.dice == self.roll for other in self.keeps):
            return BankBar.HOT_DICE
        return BankBar.TOO_LITTLE if total < self.least_bank else None

    def seat_of(self, name: str) -> int:
        names = [player.name for player in self.players]
        if name not in names:
            sentence = phrase("no player is called {typed}; try {names}")
            raise InvalidInput(tr(sentence, typed=parsing.shown(name), names=phrases.either(names)))
        return names.index(name)
