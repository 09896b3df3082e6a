"""Works through the throws that wait, oldest first, until one of them needs more."""

import math
from dataclasses import replace

from scorer.core import events
from scorer.core.history import History
from scorer.core.keeps import without
from scorer.referee import happenings, passing, questions
from scorer.referee.judge import before_last_roll, judge, objections
from scorer.referee.memory import Evidence, PendingThrow
from scorer.referee.position import Passed, Phase, Position, Scored
from scorer.referee.verdicts import (
    Amend,
    Answer,
    LogoIs,
    Pass,
    Patience,
    Question,
    Score,
    Void,
    VoidEarly,
)
from vision.read.reading import Doubt

A_MOMENT = 1.5  # seconds that a question waits for a late die or a better look
LEFT_LYING = 15.0  # seconds after which the box asks whether to bank the last turn of a game


def advance(position: Position) -> list[Position]:
    """Gives more than one history if dice between turns may be a roll, or only handed on."""
    if not position.throws:
        return [position]
    position = _with_late_dice(position)
    first = position.throws[0]
    if position.game.player.draws and not (first.late or position.game.winner):
        return [_held_for_a_person(position)]
    if not first.weighed:
        return [after for meaning in _roll_or_toss(position) for after in advance(meaning)]
    if first.evidence == Evidence.UNCOVERED and not position.led and position.throws[1:]:
        # Nobody was told to press Roll for these dice, and play has gone on from them.
        return advance(amended(position, replace(first, evidence=Evidence.FLIGHT)))
    match judge(position, first):
        case Question() as question:
            return [_hold(position, question)]
        case Score() as score:
            return advance(_scored(position, score))
        case Pass():
            return advance(_passed_on(position))
        case _:
            return advance(void(position))


def answered(position: Position, answer: Answer) -> Position:
    match answer.outcome:
        case Score() as score:
            return _scored(position, score)
        case Void(then):
            return play(void(position), *then)
        case VoidEarly():
            while position.throws and position.throws[0].evidence == Evidence.EARLY:
                position = void(position)
        case Amend(throw, moves, theirs):
            position = amended(play(position, *moves), replace(throw, overdue=True))
            if theirs:
                return replace(
                    position, seats=position.seats.noted(position.game.player, throw.arm)
                )
        case LogoIs(face):
            throws = tuple(_with_logo(throw, face) for throw in position.throws)
            tray = position.tray.with_logo(face)
            return replace(position, throws=throws, tray=tray, symbol_face=face)
    return position


def amended(position: Position, first: PendingThrow) -> Position:
    return replace(position, throws=(first, *position.throws[1:]))


def play(position: Position, *moves: events.Event) -> Position:
    """Makes the moves and tells of them. The keep starts afresh."""
    for move in moves:
        before, history = position.game, position.history.then(move)
        position = replace(position, history=history, shown_keep=(), chosen_keep=(), scored=None)
        if isinstance(move, events.Move):
            position = position.told(*happenings.of_move(before, move, history.state))
        else:
            step = happenings.Step(before, move, history.state)
            position = position.told(*happenings.of_change(before, step, history.state))
    return at_rest(replace(position, passed=None)) if moves else position


def play_drawn(position: Position, move: events.Move) -> Position:
    """A move by a computer that draws its dice. The tray has no part in it."""
    name = position.game.player.name
    position = play(position, move)
    if isinstance(move, events.Kept):
        kept = happenings.KeepMade(name, position.game.find_keep(move.faces))
        return replace(position, shown_keep=move.faces).told(kept)
    if isinstance(move, events.Rolled):
        position = _showing_a_lost_turn(replace(position, receipt=None))
    return position


def at_rest(position: Position) -> Position:
    """In the phase that the game alone gives."""
    game = position.game
    if game.winner:
        phase = Phase.WON
    elif game.player.draws:
        phase = Phase.COMPUTER
    elif game.roll:
        phase = Phase.ARMED if position.history.locked else Phase.CHOOSE
    else:
        phase = Phase.READY
    last_turn = phase == Phase.CHOOSE and position.seats.arms and _bank_would_end(position.history)
    deadline = position.now + LEFT_LYING if last_turn else math.inf
    return replace(position, phase=phase, question=None, deadline=deadline, refusal=None)


def void(position: Position) -> Position:
    """Drops the first throw. What it knew of the keep before it passes to what comes next."""
    first, *others = position.throws
    tray = position.tray
    if first.late:
        tray = tray if others else tray.voided(())
    elif others:
        stayed, after = first.stayed, others[0]
        if after.evidence == Evidence.FOUND:  # only what still lay there when sight returned
            stayed = without(stayed, without(stayed, without(after.lying, after.faces)))
        others[0] = replace(after, stayed=stayed, shown=first.shown)
    elif first.evidence == Evidence.FOUND and position.entered:
        position, tray = replace(position, entered=False), tray.afresh(position.game.roll)
    else:
        tray = tray.voided(first.shown)
    position = at_rest(replace(position, throws=tuple(others), tray=tray))
    asked_once = first.evidence == Evidence.LEFT_LYING
    return replace(position, deadline=math.inf) if asked_once else position


def _roll_or_toss(position: Position) -> list[Position]:
    throw = replace(position.throws[0], weighed=True)
    position = amended(position, throw)
    roll = position.charged(passing.as_a_roll(position, throw))
    signs = passing.as_a_toss(position, throw)
    if signs is None:
        return [roll]
    toss = replace(position.charged(signs), tossed_before=position.game.turns)
    count, game = len(throw.faces), position.game
    like_a_roll = count in game.counts or 2 * count > game.rules.dice
    if len(position.throws) == 1 and like_a_roll and not throw.late:
        return [roll, amended(toss, replace(throw, evidence=Evidence.TOSSED, pressed=None))]
    return [roll, void(toss)]


def _passed_on(position: Position) -> Position:
    first, game = position.throws[0], position.game
    position = position.charged({"passed": 1})
    banked = play(replace(position, news=()), events.Banked(game.keeps[0].dice))
    news = (replace(h, passed=True) if isinstance(h, happenings.Bank) else h for h in banked.news)
    banked = replace(
        banked, news=position.news, passed=Passed(position.history, first, position.seats)
    )
    return amended(banked.told(*news), questions.afresh(first))


def _scored(position: Position, score: Score) -> Position:
    first, *others = position.throws
    player, lock = position.game.player, position.history.locked
    passed = None if position.game.roll else position.passed
    if passed and passed.throw.faces != first.faces:
        passed = None
    position = replace(
        position,
        throws=tuple(others),
        receipt=position.receipt if passed else None,
        seats=position.seats.noted(player, first.arm),
        entered=position.entered and first.evidence == Evidence.ENTERED,
    )
    if score.keep and score.keep == lock:  # it was told of when Roll was pressed
        position = replace(position, receipt=happenings.KeepMade(player.name, score.keep))
    elif score.keep:
        position = position.told(happenings.KeepMade(player.name, score.keep, score.assumed))
    position = _showing_a_lost_turn(replace(play(position, *score.moves), passed=passed))
    if others:
        return position
    if first.evidence == Evidence.ENTERED:
        return replace(position, tray=position.tray.afresh(position.game.roll))
    scored = Scored(first, position.now) if first.evidence != Evidence.MISSED else None
    return replace(position, tray=position.tray.scored(), scored=scored)


def _bank_would_end(history: History) -> bool:
    game = history.state
    if not game.roll or game.bank_bar or game.player.computer:
        return False
    return history.then(events.Banked(game.keeps[0].dice)).state.winner is not None


def _showing_a_lost_turn(position: Position) -> Position:
    """After a roll."""
    if position.game.roll or position.game.winner:
        return position
    receipt = position.receipt if position.passed else None
    return replace(position, phase=Phase.FARKLE, receipt=receipt)


def _held_for_a_person(position: Position) -> Position:
    throws = tuple(replace(t, evidence=Evidence.EARLY, pressed=None) for t in position.throws)
    return at_rest(replace(position, throws=throws))


def _hold(position: Position, question: Question) -> Position:
    first, before = position.throws[0], position.question
    if not before or before.topic != question.topic:
        position = position.charged(objections(position.game, first, question))
    if question.patience == Patience.NONE or first.overdue or position.throws[1:]:
        return replace(
            position, phase=Phase.ASK, question=question, deadline=math.inf, refusal=None
        )
    if position.phase == Phase.WAIT and before == question:
        return position
    return replace(position, phase=Phase.WAIT, question=question, deadline=position.now + A_MOMENT)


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
