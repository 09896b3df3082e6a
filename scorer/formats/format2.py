"""Keeps the outcomes of games that were played under format 2 or earlier.

Those releases judged the end of a game afresh after every change, with no memory of who had won.
So play may have gone on where it would now stop, or another player may have won. The game is played
through both ways, and wherever they part, what stood at the time is written down as a ruling.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorer.core import events, rewriting, standings
from scorer.core.errors import FarkleError, IllegalMove
from scorer.core.events import Event
from scorer.core.history import History
from scorer.core.keeps import without
from scorer.core.rewriting import Step
from scorer.core.state import State


class Dated(NamedTuple):
    event: Event
    old: bool  # entered under format 2 or earlier


def as_plain_events(start: History, dated: Sequence[Dated]) -> tuple[Event, ...]:
    """Nearly every game comes back as it was."""
    entered = tuple(event for event, _ in dated)
    changed = any(old and not isinstance(event, events.Move) for event, old in dated)
    if not changed and not start.state.rules.dead_throw_penalty:
        return entered
    steps = _as_it_was(start.state, _with_dice_fixed(dated))
    with suppress(FarkleError):
        today, then = start.replay(entered).state, steps[-1][2] if steps else start.state
        if (_standing(today), today.everyone) == (_standing(then), then.everyone):
            return entered
    history = start
    for _, event, then in steps:
        history = _following(history, event, then)
    return history.events


def _following(history: History, event: Event, then: State) -> History:
    """With that event, and a ruling if it takes one to stand as the game did then."""
    after = history.replay((event,))
    if _standing(after.state) == _standing(then):
        return after
    ruling, _ = _standing(then)
    if after.state.roll == then.roll:
        return after.replay((ruling,))
    # Today the change would end the turn in play, so it is made before that turn's first roll.
    begun = max(at for at, state in enumerate(history.states) if not state.roll)
    dice = tuple(e for e in history.events[begun:] if isinstance(e, events.Move))
    changes = tuple(e for e in history.events[begun:] if not isinstance(e, events.Move))
    return history.cut(begun).replay((*changes, event, ruling, *dice))


def _standing(state: State) -> tuple[events.Ruled, int]:
    waiting = tuple(p.id for p in state.players if p.name in (state.last_turns or ()))
    last_turns = None if state.last_turns is None else waiting
    finalists = tuple(sorted(state.finalists))
    return events.Ruled(state.player.id, state.won_by, last_turns, finalists), state.turn_total


def _with_dice_fixed(dated: Iterable[Dated]) -> list[Dated]:
    result: list[Dated] = []
    for event, old in dated:
        if not isinstance(event, events.DieFixed):
            result.append(Dated(event, old))
            continue
        rolls = [(at, e) for at, (e, _) in enumerate(result) if isinstance(e, events.Rolled)]
        if not rolls or event.wrong not in rolls[-1][1].faces:
            raise IllegalMove("there is no such die to fix")
        at, roll = rolls[-1]
        fixed = events.Rolled((*without(roll.faces, [event.wrong]), event.right), roll.piggyback)
        since = [each for each in result[at + 1 :] if not isinstance(each.event, events.Kept)]
        result[at:] = [Dated(fixed, old), *since]
    return result


def _as_it_was(state: State, dated: Sequence[Dated]) -> list[Step]:
    steps: list[Step] = []
    for event, old in dated:
        if old and isinstance(event, events.Forfeited) and state.piggyback:
            # Only a player who had scored was on the board, even where there was no entry.
            event = events.Forfeited(event.farkle, all_dice=not state.player.has_scored)
        start = _ready_for(event, state) if old else state
        after = rewriting.advance(steps, start, event)
        if isinstance(event, events.Corrected) and after is not state:
            steps[-1] = state, event, state.but()
            after = rewriting.carried_on(state, _rescored(steps, dated))
        steps[-1] = state, event, after
        state = after
    return steps


def _rescored(steps: Sequence[Step], dated: Sequence[Dated]) -> State:
    """As `rewriting.rescored`, but judging the old way up to the last of the old corrections."""
    state, corrected = steps[0][0], rewriting.corrections(steps)
    olds = [old for _, old in dated[: len(steps)]]
    corrects = (at for at, step in enumerate(steps) if isinstance(step[1], events.Corrected))
    last = max((at for at in corrects if olds[at]), default=0)
    for at, step in enumerate(steps):
        before, event, after = step
        if isinstance(event, events.Adjusted) and event.turn in corrected:
            continue
        ends_turn = at < last and after.turns > before.turns
        reseats = at < last and isinstance(event, events.Joined | events.Left)
        start = _afresh(state) if ends_turn or reseats else state
        judged = rewriting.rescore(_ready_for(event, start) if olds[at] else start, step, corrected)
        # Whoever was first to the target kept the win while anyone stood at it.
        first_there = state.winner and state.rules.first_there_wins and not judged.outright
        if ends_turn and first_there and judged.winner:
            judged = judged.but(won_by=state.won_by, arrivals=state.arrivals)
        state = judged
    return state


def _ready_for(event: Event, state: State) -> State:
    """Even an adjustment of nothing counted as reaching that score anew, which decides a tie."""
    if isinstance(event, events.Adjusted):
        seat = state.seat_of(event.name)
        player = state.players[seat].but(scored_at=state.turns)
        state = state.but(players=standings.with_player(state, seat, player))
    return _afresh(state) if isinstance(event, events.Adjusted | events.Retargeted) else state


def _afresh(state: State) -> State:
    """With no memory of who had won, so that the highest score among those seated decides."""
    return standings.reopened(state).but(arrivals=(), finalists=frozenset())
