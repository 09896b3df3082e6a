"""What has happened, as it is written and spoken. Nothing else may depend on these words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import assert_never

from scorer.core import events
from scorer.core.history import History
from scorer.core.phrases import as_dice, in_digits, sentences
from scorer.core.state import Offer, State
from scorer.core.words import number, tr, trn
from scorer.referee import happenings as h
from scorer.referee.corrections import last_step
from scorer.view.asking import worded
from scorer.view.refusals import refusal


class CallKind(StrEnum):
    ROLL = "roll"
    KEEP = "keep"
    HOT_DICE = "hot_dice"
    FARKLE = "farkle"
    BANK = "bank"
    NO_SCORE = "no_score"
    NEXT = "next"
    REFUSAL = "refusal"
    QUESTION = "question"
    LAST_ROUND = "last_round"
    WIN = "win"
    CORRECTION = "correction"


@dataclass(frozen=True)
class Call:
    """One thing that happened, as it is said aloud."""

    kind: CallKind
    player: str
    text: str
    every_roll: bool = False  # too frequent for those who want only the turns called
    repeat: int = 0  # how often this question has been asked before


def calls(happenings: Iterable[h.Happening], game: State) -> list[Call]:
    made = (_call(happening, game) for happening in happenings)
    return [replace(call, text=_speakable(call.text)) for call in made if call]


def _speakable(text: str) -> str:
    """A voice would read the French 10 500 as ten, five hundred."""
    return in_digits(re.sub(r"(?<=\d)[\xa0\u202f](?=\d)", "", text))


def receipt(happening: h.Receipt) -> str:
    match happening:
        case h.KeepMade(_, keep, assumed):
            dice, points = as_dice(keep.dice), keep.points
            if assumed:
                return tr("I took it you kept {dice}: {points:+}", dice=dice, points=points)
            return tr("Kept {dice}: {points:+}", dice=dice, points=points)
        case h.Piggyback(_, points):
            return tr("Carrying on from {points}", points=points)
        case h.Bank(name, points):
            return tr("{name} banks {points}", name=name, points=points)
        case h.NoScore(name, overshot=True):
            return tr("{name} went over the target", name=name)
        case h.NoScore(name):
            return tr("{name} scores nothing", name=name)
        case h.Changed():
            return sentences(_change(happening), _lost_roll(happening))
        case _:
            assert_never(happening)


def offer(piggyback: Offer) -> str:
    return trn(
        "Throw {count} die to carry on from {points}, or all to start afresh",
        "Throw {count} dice to carry on from {points}, or all to start afresh",
        piggyback.dice,
        points=piggyback.points,
    )


def buttons(roll: str, bank: str) -> str:
    """What each button will do, for someone who is listening."""
    return sentences(
        roll and tr("Roll button: {action}", action=roll),
        bank and tr("Bank button: {action}", action=bank),
    )


def undo_preview(history: History) -> str | None:
    """The step that an undo would take back, as a sentence."""
    step = last_step(history)
    return _step(step) if step else None


def _call(happening: h.Happening, game: State) -> Call | None:
    name = happening.player
    match happening:
        case h.Roll(_, _, worth, total):
            making = tr("{points}, making {total}", points=worth, total=total)
            return Call(CallKind.ROLL, name, number(worth) if worth == total else making, True)
        case h.KeepMade(_, keep, assumed):  # players know what they kept, but not what was assumed
            text = tr("I took it you kept {dice}", dice=as_dice(keep.dice))
            return Call(CallKind.KEEP, name, text, every_roll=True) if assumed else None
        case h.Piggyback():
            return Call(CallKind.KEEP, name, receipt(happening), every_roll=True)
        case h.HotDice():
            return Call(CallKind.HOT_DICE, name, tr("Hot dice"))
        case h.Farkle(_, penalty, score):
            cost = tr(
                "{name} loses {points}, and has {total}", name=name, points=penalty, total=score
            )
            return Call(CallKind.FARKLE, name, sentences(tr("Farkle"), cost if penalty else ""))
        case h.NoScore():
            return Call(CallKind.NO_SCORE, name, receipt(happening))
        case h.Bank(_, points, score):
            making = tr(
                "{name} banks {points}, making {total}", name=name, points=points, total=score
            )
            return Call(CallKind.BANK, name, receipt(happening) if points == score else making)
        case h.NextUp(_, piggyback):
            text = sentences(tr("{name} is next", name=name), offer(piggyback) if piggyback else "")
            return Call(CallKind.NEXT, name, text)
        case h.LastRound(_, score):
            return Call(CallKind.LAST_ROUND, name, tr("Last round. Beat {points}", points=score))
        case h.Win(_, score):
            return Call(
                CallKind.WIN, name, tr("{name} wins with {points}", name=name, points=score)
            )
        case h.Refused(_, why):
            return Call(CallKind.REFUSAL, name, refusal(why))
        case h.Asked(_, asked):
            text, roll, bank = worded(asked, game)
            return Call(CallKind.QUESTION, name, sentences(text, buttons(roll, bank)))
        case h.Changed():
            return Call(CallKind.CORRECTION, name, _what_changed(happening))
        case h.EntryWanted():
            return None
        case _:
            assert_never(happening)


def _what_changed(change: h.Changed) -> str:
    scores = [
        tr("{name} now has {points}", name=name, points=score) for name, score in change.scores
    ]
    return sentences(*(scores or [_change(change)]), _lost_roll(change))


def _lost_roll(change: h.Changed) -> str:
    return tr("The roll on the table does not count") if change.lost_roll else ""


def _change(change: h.Changed) -> str:
    step = _step(change.step)
    if change.undone:
        return tr("Undone: {step}", step=step)
    return tr("Redone: {step}", step=step) if isinstance(change.step.event, events.Move) else step


def _step(step: h.Step) -> str:
    mover = step.before.player.name
    match step.event:
        case events.Banked() if step.after.ending:
            return tr("{name} banked {points}", name=mover, points=step.after.ending.points)
        case events.Rolled(faces):
            return tr("{name} rolled {dice}", name=mover, dice=as_dice(faces))
        case events.DieFixed(wrong, right):
            return tr(
                "{wrong} was changed to {right}", wrong=as_dice([wrong]), right=as_dice([right])
            )
        case events.Corrected(turn, farkle=True):
            return tr("Turn {turn} was changed to a farkle", turn=turn + 1)
        case events.Corrected(turn, points):
            return tr("Turn {turn} was changed to {points}", turn=turn + 1, points=points)
        case events.Adjusted(name, points):
            return tr("{points:+} for {name}", name=name, points=points)
        case events.Joined(name):
            return tr("{name} joined", name=name)
        case events.Left(name):
            return tr("{name} left", name=name)
        case events.Renamed(name, to):
            return tr("{name} was renamed {new_name}", name=name, new_name=to)
        case events.Reseated(name, seat):
            return tr("{name} moved to seat {seat}", name=name, seat=seat + 1)
        case events.Reassigned(name):
            return tr("The turn went to {name}", name=name)
        case events.Automated(name, None):
            return tr("{name} is now played by a person", name=name)
        case events.Automated(name):
            return tr("{name} is now a computer", name=name)
        case events.Retargeted(target):
            return tr("The target became {points}", points=target)
    return tr("{name}'s turn ended", name=mover)
