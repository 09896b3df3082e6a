"""What corrections, undoing and rolls entered by hand do to the referee's position."""

from dataclasses import replace

from scorer.core import events, moves
from scorer.core.errors import IllegalMove
from scorer.core.history import History
from scorer.core.keeps import holds, without
from scorer.core.parsing import Faces
from scorer.core.words import tr
from scorer.referee import happenings
from scorer.referee.happenings import Step
from scorer.referee.judge import locked
from scorer.referee.memory import Evidence, PendingThrow
from scorer.referee.position import Phase, Position
from scorer.referee.scoring import advance, amended, at_rest


def last_step(history: History) -> Step | None:
    """What an undo would take back."""
    index = history.last_step()
    if index is None:
        return None
    return Step(history.states[index], history.events[index], history.states[index + 1])


def play(position: Position, event: events.Event) -> Position:
    history = position.history.then(event)
    if isinstance(event, events.DieFixed):
        position = _with_die_fixed(position, event)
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


def enter(position: Position, faces: Faces) -> Position:
    """In place of the throw that is being asked about, if there is one."""
    position = replace(position, unseen_since=None)  # the players have taken over
    game, tray = position.game, position.tray
    first = position.throws[0] if position.throws else None
    if game.winner and not first:
        raise moves.game_over(game)
    if first and first.late and len(faces) not in game.counts:
        return advance(amended(position, replace(first, faces=faces, evidence=Evidence.ENTERED)))
    if len(faces) not in game.counts and not (first and len(faces) == game.rules.dice):
        raise moves.wrong_count(game.counts, len(faces))
    stayed, shown = (first.stayed, first.shown) if first else (tray.stayed, tray.shown)
    throw = PendingThrow(
        faces, Evidence.ENTERED, (), stayed, (position.shown_keep, *shown), overdue=True
    )
    return advance(amended(position if first else replace(position, tray=tray.thrown(())), throw))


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
    position = replace(position, history=history, refusal=None)
    same_dice = (before.roll, before.turns) == (after.roll, after.turns)
    if isinstance(step.event, events.Move) or not (
        same_dice or isinstance(step.event, events.DieFixed)
    ):
        lock = locked(history)
        tray = position.tray.afresh(after.roll)
        position = replace(position, throws=(), tray=tray, scored=None, chosen_keep=())
        position = at_rest(replace(position, shown_keep=lock.dice if lock else ()))
    elif not position.throws and (not same_dice or not _phase_holds(position, step)):
        position = at_rest(position)
        if isinstance(step.event, events.DieFixed) and position.phase == Phase.READY:
            position = replace(position, phase=Phase.FARKLE)
    return advance(position.told(*happenings.of_change(before, step, after, undone)))


def _phase_holds(position: Position, step: Step) -> bool:
    if position.game.winner or position.phase == Phase.WON:
        return False
    if position.phase == Phase.FARKLE:
        return isinstance(step.event, events.Renamed)
    if position.game.player.draws or position.phase == Phase.COMPUTER:
        return False
    return position.phase != Phase.ARMED or not position.game.roll or bool(locked(position.history))
