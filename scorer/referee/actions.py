"""The referee's actions when dice are handled, a button is pressed or time passes."""

import math
from dataclasses import replace

from scorer.core import events
from scorer.core.keeps import Keep, holds
from scorer.core.state import BankBar
from scorer.referee import happenings, refusals
from scorer.referee.judge import adds_up
from scorer.referee.memory import Button, Evidence
from scorer.referee.position import CameraState, Phase, Position
from scorer.referee.scoring import amended, at_rest, play, void
from scorer.referee.throwing import Arrival, new_throw, queued
from scorer.referee.tray import Place
from scorer.referee.verdicts import Patience

LONGEST_TUMBLE = 5.0  # seconds that Bank waits for dice to stop


def stay(position: Position) -> Position:
    return position


# The dice have been handled, and the tray is still again.


def follow_keep(position: Position) -> Position:
    """The selection follows the dice. Only dice slid aside can be wrong: others may be in hand."""
    game, tray = position.game, position.tray
    if not tray.stayed:
        return replace(position, refusal=None)
    if keeps := _keeps_shown(position):
        return replace(position, shown_keep=keeps[0].dice, refusal=None)
    if tray.faces(Place.LYING) == game.roll:
        tray = replace(tray, shown=())
        return replace(position, tray=tray, shown_keep=(), refusal=None)
    aside = tray.faces(Place.STRIP) or tray.faces(Place.ASIDE)
    gathered = len(aside) == len(game.roll)
    if gathered or any(holds(keep.dice, aside) for keep in game.keeps):
        return replace(position, refusal=None)
    return replace(position, refusal=refusals.IllegalKeep(aside, game))


def follow_lock(position: Position) -> Position:
    """A lock holds until the dice show another keep. Picking up hot dice shows none."""
    lock, keeps = position.history.locked, _keeps_shown(position)
    if not lock or not keeps:
        return position
    gathering = lock.dice == position.game.roll and not position.tray.faces(Place.STRIP)
    keep = lock if gathering or lock in keeps else keeps[0]
    return replace(position, shown_keep=keep.dice)


def clear_farkle(position: Position) -> Position:
    return at_rest(position) if position.tray.faces(Place.AWAY) else position


def ask_if_swept(position: Position) -> Position:
    question, tray = position.question, position.tray
    assert question
    if question.slight:
        return position if tray.stayed else void(position)
    swept = tray.faces(Place.AWAY) and question.patience == Patience.ROLL
    return ask_now(position) if swept else position


def bank_now(position: Position) -> Position:
    """What tumbled was no throw."""
    return position if position.awaits_camera else bank(at_rest(position))


def _keeps_shown(position: Position) -> list[Keep]:
    """The likeliest first. Where either half of a roll could be the keep, that is the higher."""
    legal = {keep.dice: keep for keep in position.game.keeps}
    keeps = [legal[dice] for dice in position.tray.readings if dice in legal]
    if len({keep.next for keep in keeps}) == 1:
        keeps.sort(key=lambda keep: -keep.points)
    return keeps


# Roll or Bank has been pressed.


def expect_throw(position: Position) -> Position:
    """Dice that were put down during the last turn count now; else one is about to be thrown."""
    placed = Arrival(position.tray.placed, Evidence.FLIGHT)
    if placed.dice and adds_up(position.game, placed.after(position.tray)):
        return new_throw(position, placed)
    return remind(replace(position, phase=Phase.ARMED))


def clear_for_the_next(position: Position) -> Position:
    return replace(at_rest(position), scored=None)


def next_throws(position: Position) -> Position:
    return replace(clear_for_the_next(position), phase=Phase.ARMED)


def remind(position: Position) -> Position:
    """Unless the throw may have been made where the camera could not see it."""
    if position.unseen_since is not None:
        return ask_about_the_unseen(position)
    return replace(position, refusal=refusals.NothingThrown())


def lock_keep(position: Position) -> Position:
    keep = position.selection
    assert keep
    if isinstance(position.refusal, refusals.IllegalKeep):
        return position.refused(position.refusal)
    history = position.history.then(events.Kept(keep.dice))
    position = at_rest(replace(position, history=history, shown_keep=keep.dice, passed=None))
    return position.told(happenings.KeepMade(position.game.player.name, keep))


def bank(position: Position) -> Position:
    """With the roll's highest keep, wherever the dice are by now."""
    game = position.game
    if position.unseen_since is not None:
        return ask_about_the_unseen(position, Button.BANK)
    if not game.roll:
        return replace(position, banked_at=position.now).refused(refusals.NothingToBank())
    if position.awaits_camera:
        return replace(position, phase=Phase.BANKING, deadline=position.now + LONGEST_TUMBLE)
    if game.bank_bar == BankBar.HOT_DICE:
        return position.refused(refusals.MustRollHotDice())
    if game.bank_bar == BankBar.TOO_LITTLE:
        return position.refused(refusals.TooLittle(game.least_bank))
    return play(replace(position, banked_at=position.now), events.Banked(game.keeps[0].dice))


def ask_about_the_unseen(position: Position, pressed: Button | None = None) -> Position:
    return queued(position, Arrival((), Evidence.UNSEEN), pressed)


def ask_whether_to_bank(position: Position) -> Position:
    return queued(position, Arrival((), Evidence.LEFT_LYING))


def count_or_ask(position: Position) -> Position:
    """Roll vouches for dice that were uncovered or put down."""
    first, question = position.throws[0], position.question
    assert question
    if question.patience == Patience.ROLL:
        return amended(position, replace(first, evidence=Evidence.FLIGHT))
    return ask_now(position)


def ask_before_banking(position: Position) -> Position:
    return ask_now(amended(position, replace(position.throws[0], pressed=Button.BANK)))


def ask_now(position: Position) -> Position:
    return amended(position, replace(position.throws[0], overdue=True))


# The deadline has passed.


def stop_waiting(position: Position) -> Position:
    """A wrong count is only said aloud, since the missing die may yet be fetched."""
    question = position.question
    assert question
    if question.patience == Patience.A_MOMENT:
        return position if position.awaits_camera else ask_now(position)
    position = replace(position, deadline=math.inf)
    if question.slight:
        return position
    return position.refused(question.misfit or refusals.NeedsRoll())


def give_up_on_the_dice(position: Position) -> Position:
    """Something that never stops moving must not block Bank for good."""
    return new_throw(replace(position, camera=CameraState.CALM), Arrival((), Evidence.MISSED))
