"""Works through the throws that wait, oldest first, until one of them needs more."""

import math
from dataclasses import replace
from typing import assert_never

from scorer.core import events
from scorer.core.keeps import without
from scorer.referee import happenings
from scorer.referee.judge import before_last_roll, judge, locked
from scorer.referee.memory import Evidence, PendingThrow
from scorer.referee.position import Phase, Position, Scored
from scorer.referee.verdicts import (
    Amend,
    Answer,
    EnterByHand,
    LogoIs,
    Patience,
    Question,
    Score,
    Void,
    VoidEarly,
)
from vision.read.reading import Doubt

GUARD = 0.5  # seconds for which presses are ignored after a question comes or goes
A_MOMENT = 1.5  # seconds that a question waits for a late die or a better look


def advance(position: Position) -> Position:
    while position.throws:
        position = _with_late_dice(position)
        if position.game.player.draws and not (position.throws[0].late or position.game.winner):
            return _held_for_a_person(position)
        verdict = judge(position.history, position.throws[0], position.chosen_keep)
        if isinstance(verdict, Question):
            return _hold(position, verdict)
        position = _scored(position, verdict) if isinstance(verdict, Score) else void(position)
    return position


def answer(position: Position, given: Answer) -> Position:
    position = replace(position, deaf_until=position.now + GUARD)
    match given.outcome:
        case Score() as score:
            position = _scored(position, score)
        case Void(then):
            position = play(void(position), *then)
        case VoidEarly():
            while position.throws and position.throws[0].evidence == Evidence.EARLY:
                position = void(position)
        case Amend(throw, moves):
            position = amended(play(position, *moves), replace(throw, overdue=True))
        case LogoIs(face):
            throws = tuple(_with_logo(throw, face) for throw in position.throws)
            tray = position.tray.with_logo(face)
            position = replace(position, throws=throws, tray=tray, symbol_face=face)
        case EnterByHand():
            return position.told(happenings.EntryWanted(position.game.player.name))
        case _ as unknown:
            assert_never(unknown)
    return advance(position)


def amended(position: Position, first: PendingThrow) -> Position:
    return replace(position, throws=(first, *position.throws[1:]))


def play(position: Position, *moves: events.Move) -> Position:
    """Makes the moves and tells of them. The keep starts afresh."""
    for move in moves:
        before, history = position.game, position.history.then(move)
        position = replace(position, history=history, shown_keep=(), chosen_keep=(), scored=None)
        position = position.told(*happenings.of_move(before, move, history.state))
    return at_rest(position) if moves else position


def play_drawn(position: Position, move: events.Move) -> Position:
    """A move by a computer that draws its dice. The tray has no part in it."""
    name = position.game.player.name
    position = play(position, move)
    if isinstance(move, events.Kept):
        kept = happenings.KeepMade(name, position.game.find_keep(move.faces))
        return replace(position, shown_keep=move.faces).told(kept)
    if isinstance(move, events.Rolled):
        position = _showing_a_lost_turn(replace(position, receipt=None))
    return advance(position)


def at_rest(position: Position) -> Position:
    """In the phase that the game alone gives."""
    game = position.game
    if game.winner:
        phase = Phase.WON
    elif game.player.draws:
        phase = Phase.COMPUTER
    elif game.roll:
        phase = Phase.ARMED if locked(position.history) else Phase.CHOOSE
    else:
        phase = Phase.READY
    return replace(position, phase=phase, question=None, deadline=math.inf, refusal=None)


def void(position: Position) -> Position:
    """Drops the first throw. What it knew of the keep before it passes to what comes next."""
    first, *others = position.throws
    tray = position.tray
    if first.late:
        tray = tray if others else tray.voided(())
    elif others:
        others[0] = replace(others[0], stayed=first.stayed, shown=first.shown)
    else:
        tray = tray.voided(first.shown)
    return at_rest(replace(position, throws=tuple(others), tray=tray))


def _scored(position: Position, score: Score) -> Position:
    first, *others = position.throws
    name, lock = position.game.player.name, locked(position.history)
    position = replace(position, throws=tuple(others), receipt=None)
    if score.keep and score.keep == lock:  # it was told of when Roll was pressed
        position = replace(position, receipt=happenings.KeepMade(name, score.keep))
    elif score.keep:
        position = position.told(happenings.KeepMade(name, score.keep, score.assumed))
    position = _showing_a_lost_turn(play(position, *score.moves))
    if others:
        return position
    if first.evidence == Evidence.ENTERED:
        return replace(position, tray=position.tray.afresh(position.game.roll))
    scored = Scored(first, position.now) if first.evidence != Evidence.MISSED else None
    return replace(position, tray=position.tray.scored(), scored=scored)


def _showing_a_lost_turn(position: Position) -> Position:
    """After a roll."""
    if position.game.roll or position.game.winner:
        return position
    return replace(position, phase=Phase.FARKLE, receipt=None)


def _held_for_a_person(position: Position) -> Position:
    throws = tuple(replace(t, evidence=Evidence.EARLY, pressed=None) for t in position.throws)
    return at_rest(replace(position, throws=throws))


def _hold(position: Position, question: Question) -> Position:
    waits = question.patience != Patience.NONE
    if waits and not position.throws[0].overdue and len(position.throws) == 1:
        deadline = position.now + A_MOMENT
        return replace(position, phase=Phase.WAIT, question=question, deadline=deadline)
    if position.phase == Phase.ASK and position.question == question:
        return position
    position = replace(position, phase=Phase.ASK, question=question, refusal=None)
    position = replace(position, deadline=math.inf, deaf_until=position.now + GUARD)
    return position.told(happenings.Asked(position.game.player.name, question))


def _with_late_dice(position: Position) -> Position:
    """Once late dice are vouched for, the roll that they belong to is taken back to join them."""
    first = position.throws[0]
    if not first.late or first.evidence == Evidence.LATE:
        return position
    earlier = before_last_roll(position.history)
    if earlier is None:
        return position
    tray = position.tray.joined() if len(position.throws) == 1 else position.tray
    position = replace(position, history=earlier, tray=tray, shown_keep=(), chosen_keep=())
    return amended(position, replace(first, late=()))


def _with_logo(throw: PendingThrow, face: int) -> PendingThrow:
    guesses = [guess for guess, doubt in throw.doubts if doubt == Doubt.SYMBOL]
    faces = tuple(sorted([*without(throw.faces, guesses), *[face] * len(guesses)]))
    doubts = tuple(pair for pair in throw.doubts if pair[1] != Doubt.SYMBOL)
    return replace(throw, faces=faces, doubts=doubts)
