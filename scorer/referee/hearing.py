"""Turns each of the tracker's reports into one of the things that the state machine knows."""

from dataclasses import replace
from itertools import combinations
from typing import assert_never

from scorer.core.keeps import without
from scorer.referee.actions import ask_about_the_unseen, bank
from scorer.referee.judge import adds_up, could_be_next
from scorer.referee.memory import Button, Evidence
from scorer.referee.position import Camera, Phase, Position
from scorer.referee.scoring import GUARD, advance, at_rest, void
from scorer.referee.throwing import Arrival
from scorer.referee.transitions import DICE_ARRIVE, TRAY_SETTLES
from scorer.referee.tray import Handling, faces_of
from vision import reports
from vision.reading import Doubt
from vision.reports import Dice, Report, Stir, Tracked

# Seconds of blindness, after the blink that began it, in which dice could be thrown...
_AND_TAKEN_UP = 2.5
_TWICE = 7.0


def hear(position: Position, report: Report) -> Position:
    if isinstance(report, Stir):
        return _stirred(position, report)
    if isinstance(report, reports.Blind):
        return _blinded(position)
    if isinstance(report, reports.Missed):
        return _arrived(position, Arrival((), Evidence.MISSED, report.glimpse))
    dice = tuple(_named(tracked, position.symbol_face) for tracked in report.dice)
    match report:
        case reports.Thrown():
            evidence = Evidence.FLIGHT if report.sure else Evidence.UNSURE
            arrival = Arrival(dice, evidence, hidden=report.hidden)
            return _arrived(position, _counted(position, arrival))
        case reports.Uncovered():
            plain = report.sure and not position.tray.picked_up(faces_of(dice))
            evidence = Evidence.UNCOVERED if plain else Evidence.UNSURE
            return _arrived(position, _counted(position, Arrival(dice, evidence)))
        case reports.Settled():
            return _settled(replace(position, tray=position.tray.settled(dice)))
        case reports.Found():
            return _found(_after_blindness(position, dice), dice)
        case reports.Moved() | reports.Lifted() | reports.PutDown() | reports.Struck():
            return _handled(position, replace(report, dice=dice))
        case reports.Reread():
            return _handled(position, replace(report, dice=dice))
        case _:
            assert_never(report)


def _stirred(position: Position, stir: Stir) -> Position:
    match stir, position.camera:
        case Stir.TUMBLING, camera if camera != Camera.LENT:
            return replace(position, camera=Camera.TUMBLING)
        case Stir.BLINK, Camera.CALM:
            return replace(position, camera=Camera.BLINKING)
        case Stir.CLEAR, Camera.BLINKING:
            position = replace(position, camera=Camera.CALM)
            return bank(at_rest(position)) if position.phase == Phase.BANKING else position
        case _:
            return position


def _blinded(position: Position) -> Position:
    if position.camera in (Camera.STARTING, Camera.LENT, Camera.BLIND):
        return position
    if position.camera == Camera.TUMBLING:
        position = _arrived(position, Arrival((), Evidence.MISSED))
    position = replace(position, camera=Camera.BLIND, unseen_since=position.now)
    return bank(at_rest(position)) if position.phase == Phase.BANKING else position


def _after_blindness(position: Position, dice: Dice) -> Position:
    """Asks about a roll that may have come and gone, unless the dice now show that none did."""
    since, position = position.unseen_since, replace(position, unseen_since=None)
    if since is None or position.game.winner or position.camera == Camera.LENT:
        return position
    before = {(piece.id, piece.seen.face) for piece in position.tray.present}
    after, lasted = {(one.id, one.die.face) for one in dice}, position.now - since
    if position.tray.found(dice)[1]:  # these dice will be asked about themselves
        hides_a_roll = lasted > _TWICE
    elif after <= before:
        hides_a_roll = lasted > _AND_TAKEN_UP and (after != before or not before)
    else:  # the old faces, in new places
        hides_a_roll = True
    waiting = [throw.evidence for throw in position.throws]
    if waiting == [Evidence.UNSEEN] and not hides_a_roll:
        meant_to_bank = position.throws[0].pressed == Button.BANK and after <= before
        position = replace(void(position), deaf_until=position.now + GUARD)
        return bank(position) if meant_to_bank else position
    if hides_a_roll and not {Evidence.UNSEEN, Evidence.MISSED}.intersection(waiting):
        return ask_about_the_unseen(position)
    return position


def _arrived(position: Position, arrival: Arrival) -> Position:
    return DICE_ARRIVE[position.phase](replace(position, camera=Camera.CALM), arrival)


def _counted(position: Position, arrival: Arrival) -> Arrival:
    """Dice that only seemed to be slid or struck may have been thrown too. The count decides."""
    tray, maybe = position.tray, position.tray.mistakable
    if not maybe:
        return arrival
    stories = [
        replace(arrival, dice=arrival.dice + others)
        for count in range(len(maybe) + 1)
        for others in combinations(maybe, count)
    ]
    fitting = [story for story in stories if adds_up(position.game, story.after(tray))]
    likeliest = (fitting or stories)[0]
    only_raked = tray.without(likeliest.dice).picked_up(faces_of(likeliest.dice))
    if len(fitting) == 1 and not only_raked and not position.throws:
        return likeliest
    return replace(likeliest, evidence=Evidence.UNSURE)


def _settled(position: Position) -> Position:
    position = replace(position, camera=Camera.CALM)
    suspects = position.tray.suspects()
    if suspects and _worth_a_thought(position, Arrival(*suspects)):
        return _arrived(position, Arrival(*suspects))
    if turned := position.tray.turned_unseen:  # with others, of which some were only slid
        arrival = _counted(position, Arrival(turned, Evidence.UNSURE))
        if _worth_a_thought(position, arrival):
            return _arrived(position, arrival)
    position = replace(position, tray=position.tray.unsuspected(Evidence.UNSURE))
    return TRAY_SETTLES[position.phase](position)


def _worth_a_thought(position: Position, arrival: Arrival) -> bool:
    """Whether dice that nobody saw in flight could be the next throw, or the rest of one."""
    throw = arrival.after(position.tray)
    if not position.throws:
        whole_turn = len(throw.faces) == position.game.rules.dice
        if arrival.evidence == Evidence.UNSURE and whole_turn:
            return True
        return adds_up(position.game, throw)
    last = position.throws[-1]
    if last.faces and len(throw.faces) + len(throw.stayed) <= len(last.faces):
        return arrival.evidence == Evidence.UNSURE or len(throw.faces) > 1
    return adds_up(position.game, replace(last, faces=last.faces + throw.faces))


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
    return advance(replace(position, throws=(*earlier, throw)))


def _found(position: Position, dice: Dice) -> Position:
    """After a time unseen. If the tray holds anything new, that may have been a throw."""
    was, (tray, strangers) = position.tray, position.tray.found(dice)
    if position.camera == Camera.LENT:
        tray = replace(tray.afresh(()), shown=(position.shown_keep, *was.shown))
        return replace(position, tray=tray, camera=Camera.CALM, scored=None)
    first_look = position.camera == Camera.STARTING and not position.history.started
    position = replace(position, tray=tray, camera=Camera.CALM)
    if not strangers:
        return TRAY_SETTLES[position.phase](position)
    evidence = Evidence.PLACED if first_look else Evidence.UNSURE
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
                return _arrived(position, arrival)
    return position if first_look else _arrived(position, arrivals[0])


def _all_but(dice: Dice, faces: list[int], strangers: Dice) -> Dice:
    others, left_out = [], list(faces)
    for tracked in dice:
        if tracked.die.face in left_out and tracked not in strangers:
            left_out.remove(tracked.die.face)
        else:
            others.append(tracked)
    return tuple(others)


def _named(tracked: Tracked, symbol_face: int | None) -> Tracked:
    die = tracked.die
    if die.doubt != Doubt.SYMBOL or symbol_face is None:
        return tracked
    return replace(tracked, die=replace(die, face=symbol_face, doubt=None))
