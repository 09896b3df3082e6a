"""What corrections, undoing and rolls entered by hand do to the referee's position."""

from dataclasses import replace

from scorer.core import events, moves
from scorer.core.errors import IllegalMove
from scorer.core.history import History
from scorer.core.keeps import Keep, holds, without
from scorer.core.parsing import Faces
from scorer.core.words import tr
from scorer.referee import happenings
from scorer.referee.happenings import Step
from scorer.referee.memory import Evidence, PendingThrow
from scorer.referee.position import CameraState, Phase, Position
from scorer.referee.scoring import amended, answered, at_rest, void
from scorer.referee.verdicts import Reply

_UNSEEN = (Evidence.UNSEEN, Evidence.FOUND)


def last_step(history: History) -> Step | None:
    """What an undo would take back."""
    index = history.last_step()
    if index is None:
        return None
    return Step(history.states[index], history.events[index], history.states[index + 1])


def play(position: Position, event: events.Event) -> Position:
    for answer in position.question.answers if position.question else ():
        if isinstance(event, events.Rethrown) and answer.reply == Reply.THROWING_AGAIN:
            return answered(position, answer)  # it is about this throw, not the roll before
    history = position.history.then(event)
    if isinstance(event, events.DieFixed):
        position = _with_die_fixed(position, event)
    if isinstance(event, events.Written):  # it covers whatever the camera has missed
        position = replace(position, unseen_since=None, entered=False)
    return _rewritten(position, history, Step(position.game, event, history.state))


def undo(position: Position) -> Position:
    index, step = position.history.last_step(), last_step(position.history)
    if index is None or step is None:
        raise IllegalMove(tr("nothing to undo"))
    if isinstance(step.event, events.DieFixed):
        position = _with_die_fixed(position, events.DieFixed(step.event.right, step.event.wrong))
    return _rewritten(position, position.history.undo(index), step, undone=True)


def redo(position: Position) -> Position:
    if not position.history.undone:
        raise IllegalMove(tr("nothing to redo"))
    history = position.history.redo()
    step = last_step(history)
    assert step
    if isinstance(step.event, events.DieFixed):
        position = _with_die_fixed(position, step.event)
    return _rewritten(position, history, step)


def choose(position: Position, keep: Keep) -> Position:
    if keep not in position.game.keeps:
        return position
    position = replace(position, chosen_keep=keep.dice, refusal=None, receipt=None)
    return replace(position, phase=Phase.CHOOSE) if position.phase == Phase.ARMED else position


def enter(position: Position, faces: Faces) -> Position:
    """In place of the throw that is being asked about, if there is one."""
    if position.throws and position.throws[0].evidence == Evidence.LEFT_LYING:
        position = void(position)
    game, tray = position.game, position.tray
    first = position.throws[0] if position.throws else None
    if game.winner and not first:
        raise moves.game_over(game)
    if first and first.late and len(faces) not in game.counts:
        return amended(position, replace(first, faces=faces, evidence=Evidence.ENTERED))
    if len(faces) not in (*game.counts, game.rules.dice):
        raise moves.wrong_count(game.counts, len(faces))
    blind = position.camera in (CameraState.BLIND, CameraState.STARTING)
    unseen = blind or bool(first and first.evidence in _UNSEEN)
    position = replace(position, unseen_since=None, entered=unseen)  # the players have taken over
    stayed, shown = (first.stayed, first.shown) if first else (tray.stayed, tray.shown)
    throw = PendingThrow(
        faces, Evidence.ENTERED, (), stayed, (position.shown_keep, *shown), overdue=True
    )
    if first and first.evidence == Evidence.FOUND:  # these dice may be those, or come before them
        return replace(position, throws=(throw, *position.throws))
    return amended(position if first else replace(position, tray=tray.thrown(())), throw)


def take_back(position: Position) -> Position:
    """Hot dice go on. Anything else is asked about, as if no arm had been seen."""
    assert position.passed
    history, throw = position.passed.history, replace(position.passed.throw, arm=None)
    step = Step(*list(position.history.steps())[len(history.events)])
    if hot := next((k for k in history.state.keeps if k.next == len(throw.faces)), None):
        history, throw = history.then(events.Kept(hot.dice)), replace(throw, pressed=None)
    seats = position.passed.seats.noted(history.state.player, position.passed.throw.arm)
    news = happenings.of_change(position.game, step, history.state, undone=True)
    position = replace(position, history=history, throws=(throw,), seats=seats, passed=None)
    return at_rest(position.told(*news))


def _with_die_fixed(position: Position, fix: events.DieFixed) -> Position:
    tray = position.tray.fixed(fix.wrong, fix.right, position.tray.newest - len(position.throws))
    position = replace(position, tray=tray, shown_keep=(), chosen_keep=(), scored=None)
    roll = position.history.last_roll
    if not position.throws or roll is None:
        return position
    first = position.throws[0]
    if holds(without(roll.faces, [fix.wrong]), first.stayed):
        return position
    stayed = tuple(sorted([*without(first.stayed, [fix.wrong]), fix.right]))
    return amended(position, replace(first, stayed=stayed))


def _rewritten(position: Position, history: History, step: Step, undone: bool = False) -> Position:
    """If the dice in play are other dice now, the tray as it lies is the new baseline."""
    before, after = position.game, history.state
    position = replace(position, history=history, refusal=None, passed=None)
    same_dice = (before.roll, before.turns) == (after.roll, after.turns)
    if isinstance(step.event, events.Move | events.Rethrown) or not (
        same_dice or isinstance(step.event, events.DieFixed)
    ):
        lock = history.locked
        tray = position.tray.afresh(after.roll)
        position = replace(position, throws=(), tray=tray, scored=None, chosen_keep=())
        position = at_rest(replace(position, shown_keep=lock.dice if lock else ()))
    elif not position.throws and (not same_dice or not _phase_holds(position, step)):
        position = at_rest(position)
        if isinstance(step.event, events.DieFixed) and position.phase == Phase.READY:
            position = replace(position, phase=Phase.FARKLE)
    return position.told(*happenings.of_change(before, step, after, undone))


def _phase_holds(position: Position, step: Step) -> bool:
    if position.game.winner or position.phase == Phase.WON:
        return False
    if position.phase == Phase.FARKLE:
        return isinstance(step.event, events.Renamed)
    if position.game.player.draws or position.phase == Phase.COMPUTER:
        return False
    return position.phase != Phase.ARMED or not position.game.roll or bool(position.history.locked)
