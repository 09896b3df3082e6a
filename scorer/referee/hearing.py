"""Turns each of the tracker's reports into one of the things that the state machine knows."""

import math
from dataclasses import replace

from scorer.core import events
from scorer.core.keeps import without
from scorer.referee.actions import ask_about_the_unseen, ask_whether_to_bank, bank
from scorer.referee.judge import adds_up, could_be_next, may_be_short
from scorer.referee.memory import Button, Evidence
from scorer.referee.position import CameraState, Phase, Position
from scorer.referee.refusals import NothingToBank
from scorer.referee.scoring import at_rest, void
from scorer.referee.throwing import Arrival, queued
from scorer.referee.transitions import DICE_ARRIVE, TRAY_SETTLES
from scorer.referee.tray import Handling
from vision.infer import reports
from vision.infer.reports import Dice, Report, Stir
from vision.read.reading import Doubt

# Seconds of blindness, after the blink that began it, in which dice could be thrown...
_AND_TAKEN_UP = 2.5
_TWICE = 7.0
_ONE_THROW = 1.5  # seconds; too few to sweep dice up and throw them again


def hear(position: Position, report: Report) -> Position:
    if isinstance(report, reports.Found | reports.Settled):
        report, past = position.past.named(report)
        position = replace(position, past=past)
    match report:
        case Stir():
            return _stirred(position, report)
        case reports.Blind():
            return _blinded(position, since=position.now - report.lasted)
        case reports.Missed():
            return arrived(position, Arrival((), Evidence.MISSED, report.glimpse))
        case reports.Thrown() | reports.Uncovered():
            return _thrown(position, report)
        case reports.Settled():
            tray = position.tray.settled(report.dice)
            after = put_down(replace(position, tray=tray, camera=CameraState.CALM))
            return TRAY_SETTLES[after.phase](after) if after.throws == position.throws else after
        case reports.Found():
            dice = _named(position, report.dice)
            return _found(_after_blindness(_since_the_restart(position), dice), dice)
        case _:
            return _handled(position, replace(report, dice=_named(position, report.dice)))


def _thrown(position: Position, throw: reports.Thrown | reports.Uncovered) -> Position:
    """Bank may have been pressed over these dice, while a hand kept them from being reported."""
    arrival, game = _arrival(position, throw), position.game
    if position.banked_at <= position.now - throw.ago or position.throws:
        return arrived(position, arrival)
    if isinstance(position.refusal, NothingToBank):
        return ask_whether_to_bank(arrived(position, arrival))
    if len(arrival.dice) < game.rules.dice and (unbanked := _unbanked(position)):
        return queued(replace(unbanked, camera=CameraState.CALM), arrival, Button.BANK)
    return arrived(position, arrival)


def _unbanked(position: Position) -> Position | None:
    """Without the bank that has just been made, if one has."""
    history = position.history
    if not history.events or not isinstance(history.events[-1], events.Banked):
        return None
    return at_rest(replace(position, history=history.cut(len(history.events) - 1), receipt=None))


def _arrival(position: Position, throw: reports.Thrown | reports.Uncovered) -> Arrival:
    """Fewer dice than seemed to fly are in doubt, unless the count itself will show a loss."""
    evidence = Evidence.FLIGHT if isinstance(throw, reports.Thrown) else Evidence.UNCOVERED
    arrival = Arrival(_named(position, throw.dice), evidence, arm=throw.arm)
    if throw.sure or not may_be_short(position.game, arrival.after(position.tray)):
        return arrival
    return replace(arrival, evidence=Evidence.UNSURE)


def _stirred(position: Position, stir: Stir) -> Position:
    match stir, position.camera:
        case Stir.TUMBLING, camera if camera != CameraState.LENT:
            return replace(position, camera=CameraState.TUMBLING)
        case Stir.BLINK, CameraState.CALM:
            return replace(position, camera=CameraState.BLINKING)
        case Stir.CLEAR, CameraState.BLINKING:
            position = replace(position, camera=CameraState.CALM)
            return bank(at_rest(position)) if position.phase == Phase.BANKING else position
        case _:
            return position


def _blinded(position: Position, since: float) -> Position:
    """A Bank that was pressed when the picture was already bad is taken back, and asked about."""
    if position.camera in (CameraState.LENT, CameraState.BLIND):
        return position
    if position.camera == CameraState.STARTING:
        return _since_the_restart(position)
    if position.camera == CameraState.TUMBLING:
        position = arrived(position, Arrival((), Evidence.MISSED))
    position = replace(position, camera=CameraState.BLIND, unseen_since=since)
    if position.banked_at > since and (unbanked := _unbanked(position)):
        return ask_about_the_unseen(unbanked, Button.BANK)
    waiting_to_bank = position.phase == Phase.BANKING and not position.throws
    return bank(at_rest(position)) if waiting_to_bank else position


def _since_the_restart(position: Position) -> Position:
    """Nobody knows how long the box was off. That matters if a turn was under way."""
    in_mid_turn = position.camera == CameraState.STARTING and position.game.roll
    if not in_mid_turn or position.entered:
        return position
    return replace(position, unseen_since=-math.inf)


def _after_blindness(position: Position, dice: Dice) -> Position:
    """Asks about a roll that may have come and gone, unless the dice now show that none did."""
    since, position = position.unseen_since, replace(position, unseen_since=None)
    if since is None or position.game.winner or position.camera == CameraState.LENT:
        return position
    before, lasted = position.tray.present, position.now - since
    places = {(piece.id, piece.seen.face) for piece in before}
    numbered = all(piece.id for piece in before)  # a restart remembers only their faces
    moved = numbered and any((one.id, one.die.face) not in places for one in dice)
    strangers = position.tray.found(dice)[1]
    if strangers:  # these dice will be asked about themselves
        hides_a_roll = lasted > _TWICE
    else:
        hides_a_roll = moved or (lasted > _AND_TAKEN_UP and (len(dice) < len(before) or not before))
    waiting = [throw.evidence for throw in position.throws]
    if waiting == [Evidence.UNSEEN] and not hides_a_roll:
        meant_to_bank = position.throws[0].pressed == Button.BANK and not strangers
        return bank(void(position)) if meant_to_bank else void(position)
    if waiting == [Evidence.MISSED] and lasted > _TWICE:  # more than that throw may be missing
        return ask_about_the_unseen(void(position))
    if hides_a_roll and not {Evidence.UNSEEN, Evidence.MISSED}.intersection(waiting):
        return ask_about_the_unseen(position)
    return position


def arrived(position: Position, arrival: Arrival) -> Position:
    waiting = [throw.evidence for throw in position.throws]
    if waiting == [Evidence.MISSED] and position.now < position.arrived_at + _ONE_THROW:
        position = void(position)  # what was glimpsed were these dice, on their way
    position = replace(position, camera=CameraState.CALM, arrived_at=position.now)
    return DICE_ARRIVE[position.phase](position, arrival)


def put_down(position: Position) -> Position:
    """Dice that a hand has put down wait for Roll, if they could be a throw or the rest of one."""
    arrival = Arrival(position.tray.placed, Evidence.PLACED)
    throw = arrival.after(position.tray)
    last = position.throws[-1] if position.throws else None
    if not last:
        fits = adds_up(position.game, throw)
    elif last.faces and len(throw.faces) + len(throw.stayed) <= len(last.faces):
        fits = len(throw.faces) > 1
    else:
        fits = adds_up(position.game, replace(last, faces=last.faces + throw.faces))
    return arrived(position, arrival) if arrival.dice and fits else position


def _handled(position: Position, report: Handling) -> Position:
    """A better look at a die that was in doubt mends the throw that waits on it."""
    before, tray = position.tray, position.tray.handled(report)
    position = replace(position, tray=tray)
    if not position.throws:
        return position
    *earlier, throw = position.throws
    now = {piece.id: (piece.face, piece.doubt) for piece in tray.roll}
    for piece in before.roll:
        if piece.doubt and (piece.face, piece.doubt) in throw.doubts:
            face, doubt = now[piece.id]
            doubts = list(throw.doubts)
            doubts.remove((piece.face, piece.doubt))
            doubts += [(face, doubt)] if doubt else []
            faces = tuple(sorted([*without(throw.faces, [piece.face]), face]))
            throw = replace(throw, faces=faces, doubts=tuple(sorted(doubts)))
    if throw == position.throws[-1]:
        return position
    return replace(position, throws=(*earlier, throw))


def _found(position: Position, dice: Dice) -> Position:
    """After a time unseen. If the tray holds anything new, that may have been a throw."""
    was, (tray, strangers) = position.tray, position.tray.found(dice)
    if position.camera == CameraState.LENT:
        tray = replace(tray.afresh(()), shown=(position.shown_keep, *was.shown))
        return replace(position, tray=tray, camera=CameraState.CALM, scored=None)
    first_look = position.camera == CameraState.STARTING and not position.history.started
    position = replace(position, tray=tray, camera=CameraState.CALM)
    if not strangers:
        position = replace(position, entered=position.entered and bool(position.throws))
        return TRAY_SETTLES[position.phase](position)
    evidence = Evidence.PLACED if first_look else Evidence.FOUND
    unseen = position.throws and position.throws[-1].evidence == Evidence.MISSED
    if unseen and position.phase == Phase.ASK and len(position.throws) == 1:
        position = void(position)  # here are the dice that were in the air as the light went
    untouched = {(piece.id, piece.seen.face) for piece in was.present}
    kept = [piece.seen.face for piece in was.present if piece not in was.roll]
    keep = position.selection.dice if position.selection else ()
    candidates = (
        tuple(d for d in dice if (d.id, d.die.face) not in untouched),
        _all_but(dice, [*kept, *keep], strangers),
        _all_but(dice, kept, strangers),
        dice,
        strangers,
    )
    arrivals = [Arrival(candidate, evidence) for candidate in candidates]
    for fits in (adds_up, could_be_next):
        for arrival in arrivals:
            if fits(position.game, arrival.after(position.tray)):
                return arrived(position, arrival)
    return position if first_look else arrived(position, arrivals[0])


def _all_but(dice: Dice, faces: list[int], strangers: Dice) -> Dice:
    others, left_out = [], list(faces)
    for tracked in dice:
        if tracked.die.face in left_out and tracked not in strangers:
            left_out.remove(tracked.die.face)
        else:
            others.append(tracked)
    return tuple(others)


def _named(position: Position, dice: Dice) -> Dice:
    """With each logo as the face that a player has said it is."""
    face = position.symbol_face
    return tuple(
        replace(one, die=replace(one.die, face=face, doubt=None))
        if face and one.die.doubt == Doubt.SYMBOL
        else one
        for one in dice
    )
