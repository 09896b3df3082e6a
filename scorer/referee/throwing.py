"""The referee's actions when dice arrive: the THROW row of its table."""

from dataclasses import dataclass, replace

from scorer.core.keeps import holds, without
from scorer.referee.judge import adds_up, before_last_roll, could_be_next, judge
from scorer.referee.memory import Button, Evidence, PendingThrow
from scorer.referee.position import Phase, Position
from scorer.referee.scoring import void
from scorer.referee.tray import Place, Tray, doubts_of, faces_of
from scorer.referee.verdicts import Score
from vision.infer.reports import Dice, Side

AT_ONCE = 2.0  # seconds within which a late die joins a scored throw without a question
MOST_WAITING = 40  # throws; past that, people have stopped playing with the box
_PRESSED = {Phase.ARMED: Button.ROLL, Phase.BANKING: Button.BANK}


@dataclass(frozen=True)
class Arrival:
    """Dice that have come to rest, or with `Evidence.MISSED`, that never did."""

    dice: Dice
    evidence: Evidence
    glimpse: tuple[int, ...] = ()
    arm: Side | None = None

    def after(self, tray: Tray, pressed: Button | None = None) -> PendingThrow:
        faces = faces_of(self.dice) or tuple(sorted(self.glimpse))
        lying = tray.lying if self.evidence == Evidence.FOUND else ()
        tray = tray.without(self.dice)
        throw = PendingThrow(faces, self.evidence, doubts_of(self.dice), tray.stayed, tray.shown)
        return replace(throw, pressed=pressed, lying=lying, arm=self.arm)


def new_throw(position: Position, arrival: Arrival) -> Position:
    if len(position.throws) >= MOST_WAITING:
        return position
    if position.game.player.draws and arrival.evidence in (Evidence.PLACED, Evidence.MISSED):
        return forget_handling(position)
    return queued(position, arrival, _PRESSED.get(position.phase))


def queued(position: Position, arrival: Arrival, pressed: Button | None = None) -> Position:
    throw = arrival.after(position.tray, pressed)
    if position.throws and not position.led:
        all_dice = len(throw.faces) == position.game.rules.dice
        seat = min(position.seats.misfit(player, throw.arm) for player in position.game.players)
        position = position.charged({"queued": 1, "queued_all": all_dice, "seat": seat * all_dice})
    tray = position.tray.thrown(arrival.dice)
    return replace(position, throws=(*position.throws, throw), tray=tray, refusal=None)


def new_or_late(position: Position, arrival: Arrival) -> Position:
    """Dice that come while all of the last roll still lies in the tray can only belong to it."""
    scored, tray = position.scored, position.tray
    untouched = scored and tray.without(arrival.dice).stayed == scored.throw.faces
    earlier = before_last_roll(position.history) if untouched else None
    if not scored or not earlier or arrival.evidence != Evidence.FLIGHT:
        return new_throw(position, arrival)
    whole = _together(scored.throw, arrival)
    if len(whole.faces) > position.game.rules.dice:
        return new_throw(position, arrival)
    at_once = position.now <= scored.at + AT_ONCE
    next_players = position.game.roll and could_be_next(earlier.state, whole)
    if not (at_once or next_players or len(whole.faces) in earlier.state.counts):  # keepers
        return replace(position, tray=tray.thrown(arrival.dice).voided(tray.shown))
    plain = at_once and isinstance(judge(replace(position, history=earlier), whole), Score)
    evidence = Evidence.FLIGHT if plain else Evidence.LATE
    late = replace(whole, late=faces_of(arrival.dice), evidence=evidence, weighed=plain)
    return replace(position, throws=(late,), tray=tray.thrown(arrival.dice))


def join_or_replace(position: Position, arrival: Arrival) -> Position:
    """More dice for a throw that waits: the rest of it, a throw in its stead, or the next one."""
    first, *others = position.throws
    if first.evidence == Evidence.LEFT_LYING and not others:
        return new_throw(void(position), arrival)
    if others or first.late:
        return join_or_queue(position, arrival)
    game, question = position.game, position.question
    assert question
    whole = _completed(first, position, arrival)
    without_first = void(position)
    instead = arrival.after(without_first.tray)
    if whole and adds_up(game, whole):
        return _joined(position, whole, arrival)
    # All the dice may be the next player's, and fewer may follow from a throw that was miscounted.
    unmistakable = len(first.faces) <= len(instead.faces) < game.rules.dice and bool(game.roll)
    spoilt = question.misfit or (first.doubts and not position.tray.stayed)
    if adds_up(game, instead) and (question.slight or (spoilt and unmistakable)):
        return new_throw(without_first, arrival)
    if whole:
        return _joined(position, replace(whole, stayed=instead.stayed), arrival)
    return new_throw(position, arrival)


def join_or_queue(position: Position, arrival: Arrival) -> Position:
    if whole := _completed(position.throws[-1], position, arrival):
        return _joined(position, whole, arrival)
    if position.question and position.question.slight:
        position = void(position)
    return new_throw(position, arrival)


def early_throw(position: Position, arrival: Arrival) -> Position:
    """It waits for the computer to finish, and is then asked about."""
    return (join_or_queue if position.throws else new_throw)(position, arrival)


def forget_handling(position: Position) -> Position:
    """Dice that are put down in a computer's turn can never become a throw."""
    return replace(position, tray=position.tray.unplaced())


def _completed(throw: PendingThrow, position: Position, arrival: Arrival) -> PendingThrow | None:
    """The two as one throw, if no die of the first has been picked up but one in doubt."""
    tray = position.tray.without(arrival.dice)
    gone = tray.faces(Place.AWAY)
    if not arrival.dice or not tray.roll or not holds([face for face, _ in throw.doubts], gone):
        return None
    doubts = list(throw.doubts)
    for face in gone:
        doubts.remove(next(pair for pair in doubts if pair[0] == face))
    rest = replace(throw, faces=without(throw.faces, gone), doubts=tuple(doubts), overdue=False)
    whole = _together(rest, arrival)
    return whole if len(whole.faces) <= position.game.rules.dice else None


def _together(throw: PendingThrow, arrival: Arrival) -> PendingThrow:
    faces = tuple(sorted(throw.faces + faces_of(arrival.dice)))
    doubts = tuple(sorted(throw.doubts + doubts_of(arrival.dice)))
    late = tuple(sorted(throw.late + faces_of(arrival.dice))) if throw.late else ()
    evidence = Evidence.FLIGHT if throw.evidence == Evidence.TOSSED else throw.evidence
    if evidence == Evidence.FLIGHT and arrival.evidence != Evidence.FLIGHT:
        evidence = Evidence.UNCOVERED if arrival.evidence == Evidence.UNCOVERED else Evidence.UNSURE
    return replace(throw, faces=faces, doubts=doubts, late=late, evidence=evidence)


def _joined(position: Position, whole: PendingThrow, arrival: Arrival) -> Position:
    tray = position.tray.thrown(arrival.dice).joined()
    position = position.charged({"finished_by_hand": arrival.evidence == Evidence.PLACED})
    return replace(position, throws=(*position.throws[:-1], whole), tray=tray)
