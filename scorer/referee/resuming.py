"""A position to what must be remembered of it, and back."""

import math
from contextlib import suppress
from dataclasses import replace

from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.referee.disputes import fork
from scorer.referee.memory import HANDED_OVER, Memory, Rival
from scorer.referee.position import Phase, Position
from scorer.referee.scoring import advance, at_rest
from scorer.referee.tray import Tray

_WORTH_KEEPING = 5.0  # a history's cost; a dearer one would never be asked about


def remembered(position: Position) -> Memory:
    games: dict[object, Position] = {}
    for rival in position.rivals:
        if rival.cost < _WORTH_KEEPING:
            games.setdefault((rival.game.players, rival.game.carried, rival.game.roll), rival)
    rivals = tuple(
        Rival(agreed, rival.history.events[agreed:], round(rival.cost, 1), _of_the_table(rival))
        for rival in games.values()
        for agreed in [fork(position.history, rival.history)]
    )
    return replace(_of_the_table(position), rivals=rivals if len(rivals) > 1 else ())


def resumed(history: History, memory: Memory) -> list[Position]:
    """The histories that were still open. One that no longer fits the game is left out."""
    rivals = []
    for rival in memory.rivals:
        with suppress(FarkleError):
            own = history if rival.agreed >= len(history.events) else history.cut(rival.agreed)
            position = _at_the_table(own.replay(rival.events), rival.memory)
            signs = {"remembered": rival.cost}  # which has its question's objections in it
            rivals += [replace(each, signs=signs) for each in advance(position)]
    return rivals or [_at_the_table(history, memory)]


def _of_the_table(position: Position) -> Memory:
    tray = position.tray
    return Memory(
        tuple(replace(throw, weighed=False) for throw in position.throws),
        tray.lying,
        tray.stayed,
        tray.shown,
        position.chosen_keep or position.shown_keep,
        chosen=bool(position.chosen_keep),
        armed=position.phase == Phase.ARMED,
        entered=position.entered,
        seats=position.seats,
    )


def _at_the_table(history: History, memory: Memory) -> Position:
    """A throw that outlasts a restart is asked about."""
    game = history.state
    handed_over = not game.roll and [t.evidence in HANDED_OVER for t in memory.throws] == [True]
    throws = tuple(replace(t, overdue=not handed_over, weighed=True) for t in memory.throws)
    newest = throws[-1].late or throws[-1].faces if throws else game.roll
    position = Position(
        history,
        tray=Tray.remembered(memory.lying, newest, memory.stayed, memory.shown),
        throws=throws,
        shown_keep=memory.selected,
        chosen_keep=memory.selected if memory.chosen else (),
        entered=memory.entered,
        seats=memory.seats,
    )
    position = at_rest(position)
    if not game.winner and (memory.armed or position.phase == Phase.ARMED):
        phase = Phase.ARMED if memory.armed else Phase.CHOOSE
        return replace(position, phase=phase, deadline=math.inf)
    return position
