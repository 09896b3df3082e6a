"""`start`, in `farkle play`: one die each for who goes first."""

import re
from collections.abc import Iterator
from typing import Any

from scorer import Game, IllegalMove
from scorer.core import events, moves, parsing, phrases
from scorer.core.starting import Toss
from scorer.core.words import tr


class Starting:
    """Remembers who has tied, from one line to the next."""

    def __init__(self) -> None:
        self._tied: tuple[str, ...] = ()

    def throw(self, game: Game, typed: str, more: dict[str, Any]) -> Iterator[str]:
        """`typed` has a face for each player, in the order of their seats."""
        history = game.history
        last = history.last_step()  # a computer in the first seat has not waited
        history = history.cut(0 if last is None else last + 1)
        if history.started:
            raise IllegalMove(tr("the game has already started"))
        seated = tuple(player.name for player in history.state.players)
        toss = Toss(self._tied if self._tied and set(self._tied) <= set(seated) else seated)
        faces = [parsing.faces(face)[0] for face in re.findall(r"[^\s,;-]", typed)]
        if len(faces) != len(toss.players):
            raise moves.wrong_count([len(toss.players)], len(faces))
        for face in faces if toss.thrower else ():
            toss = toss.thrown(face)
        self._tied = () if toss.starter else toss.players
        if toss.starter:
            game.history = history.then(events.Reassigned(toss.starter))
            yield "  " + tr("{name} starts", name=toss.starter)
        else:
            more["throw_again"] = toss.players
            yield "  " + tr("{names} tie, and throw again", names=phrases.all_of(toss.players))
