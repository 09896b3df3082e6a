"""What has happened, as it is written and spoken. Nothing else may depend on these words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import assert_never

from scorer.core import events
from scorer.core.history import History
from scorer.core.phrases import as_dice, in_digits, outcome, sentences
from scorer.core.sheet import score_sheet
from scorer.core.state import Offer, State
from scorer.core.words import number, phrase, tr, trn
from scorer.referee import happenings as h
from scorer.referee.corrections import last_step
from scorer.view.asking import worded
from scorer.view.refusals import refusal

PLEASE_ANSWER = phrase("Wait! Answer this first")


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


def calls(happenings: Sequence[h.Happening], history: History) -> list[Call]:
    passed = any(isinstance(happening, h.Bank) and happening.passed for happening in happenings)
    made = []
    for happening in happenings:
        if passed and isinstance(happening, h.NextUp):  # and has thrown already
            made.append(Call(CallKind.NEXT, happening.player, _throw_of(happening.player)))
            passed = False
        elif call := _call(happening, history):
            made.append(call)
    return [replace(call, text=_speakable(call.text)) for call in made]


def _speakable(text: str) -> str:
    """A voice would read the French 10 500 as ten, five hundred."""
    return in_digits(re.sub(r"(?<=\d)[\xa0\u202f](?=\d)", "", text))


def passed_bank(history: History) -> str:
    """The last bank, and whose throw made it."""
    banks = (
        after for _, event, after in reversed(history.played) if isinstance(event, events.Banked)
    )
    after = next(banks)
    assert after.ending
    banked = tr("{name} banks {points}", name=after.ending.name, points=after.ending.points)
    return sentences(banked, "" if after.winner else _throw_of(after.player.name))


def _throw_of(name: str) -> str:
    return tr("{name}'s throw", name=name)


def receipt(happening: h.Receipt, history: History) -> str:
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
        case h.WrittenFarkle(name):
            return tr("{name} farkled", name=name)
        case h.NoScore(name, overshot=True):
            return tr("{name} went over the target", name=name)
        case h.NoScore(name, skipped=True):
            return tr("{name} misses a turn", name=name)
        case h.NoScore(name):
            return tr("{name} scores nothing", name=name)
        case h.Changed():
            return sentences(_change(happening, history), _lost_roll(happening))
        case _:
            assert_never(happening)


def offer(piggyback: Offer, game: State) -> str:
    if piggyback.dice == game.rules.dice:  # the dice cannot tell, so the box will ask
        return tr("You may carry on from {points}", points=piggyback.points)
    return trn(
        "Throw {count} die to carry on from {points}, or all to start afresh",
        "Throw {count} dice to carry on from {points}, or all to start afresh",
        piggyback.dice,
        points=piggyback.points,
    )


def next_up(name: str, game: State) -> str:
    """Someone who plays alone needs no telling."""
    return tr("{name} is next", name=name) if len(game.players) > 1 else ""


def buttons(roll: str, bank: str) -> str:
    """What each button will do, for someone who is listening."""
    return sentences(
        roll and tr("Roll button: {action}", action=roll),
        bank and tr("Bank button: {action}", action=bank),
    )


def undo_preview(history: History) -> str | None:
    """The step that an undo would take back, as a sentence."""
    step = last_step(history)
    return _step(step, history) if step else None


def _call(happening: h.Happening, history: History) -> Call | None:
    name, game = happening.player, history.state
    match happening:
        case h.Roll(_, _, worth, total):
            making = tr("{points}, making {total}", points=worth, total=total)
            return Call(CallKind.ROLL, name, number(worth) if worth == total else making, True)
        case h.KeepMade(_, keep, assumed):  # players know what they kept, but not what was assumed
            text = tr("I took it you kept {dice}", dice=as_dice(keep.dice))
            return Call(CallKind.KEEP, name, text, every_roll=True) if assumed else None
        case h.Piggyback():
            return Call(CallKind.KEEP, name, receipt(happening, history), every_roll=True)
        case h.HotDice():
            return Call(CallKind.HOT_DICE, name, tr("Hot dice"))
        case h.Farkle(_, penalty, score):
            cost = tr(
                "{name} loses {points}, and has {total}", name=name, points=penalty, total=score
            )
            return Call(CallKind.FARKLE, name, sentences(tr("Farkle"), cost if penalty else ""))
        case h.NoScore():
            return Call(CallKind.NO_SCORE, name, receipt(happening, history))
        case h.Bank(_, points, score):
            making = tr(
                "{name} banks {points}, making {total}", name=name, points=points, total=score
            )
            text = receipt(happening, history) if points == score else making
            return Call(CallKind.BANK, name, text)
        case h.NextUp(_, piggyback):
            text = sentences(next_up(name, game), offer(piggyback, game) if piggyback else "")
            return Call(CallKind.NEXT, name, text) if text else None
        case h.LastRound(_, score):
            return Call(CallKind.LAST_ROUND, name, tr("Last round. Beat {points}", points=score))
        case h.Win() if game.tied:
            text = outcome(name, game.tied, game.drawn)
            return Call(CallKind.WIN, "" if game.drawn else name, text)
        case h.Win(_, score):
            return Call(
                CallKind.WIN, name, tr("{name} wins with {points}", name=name, points=score)
            )
        case h.Refused(_, why):
            return Call(CallKind.REFUSAL, name, refusal(why))
        case h.Asked(_, asked, again):
            words, wait = worded(asked, game), PLEASE_ANSWER if again else ""
            text = sentences(wait, words.text, buttons(words.roll, words.bank))
            return Call(CallKind.QUESTION, name, text, repeat=again)
        case h.Changed():
            return Call(CallKind.CORRECTION, name, _what_changed(happening, history))
        case h.EntryWanted():
            return None
        case _:
            assert_never(happening)


def _what_changed(change: h.Changed, history: History) -> str:
    scores = [
        tr("{name} now has {points}", name=name, points=score) for name, score in change.scores
    ]
    if not scores or isinstance(change.step.event, events.Rethrown):
        scores.insert(0, _change(change, history))
    return sentences(*scores, _lost_roll(change))


def _lost_roll(change: h.Changed) -> str:
    return tr("The roll on the table does not count") if change.lost_roll else ""


def _change(change: h.Changed, history: History) -> str:
    step = _step(change.step, history)
    if change.undone:
        return tr("Undone: {step}", step=step)
    return tr("Redone: {step}", step=step) if isinstance(change.step.event, events.Move) else step


def _step(step: h.Step, history: History) -> str:
    mover = step.before.player.name
    match step.event:
        case events.Banked() if step.after.ending:
            return tr("{name} banked {points}", name=mover, points=step.after.ending.points)
        case events.Written(farkle=True):
            return tr("{name} farkled", name=mover)
        case events.Written(points):
            return tr("{name} banked {points}", name=mover, points=points)
        case events.Skipped():
            return tr("{name} misses a turn", name=mover)
        case events.Rethrown():
            return tr("{name} throws again", name=step.after.player.name)
        case events.Rolled(faces):
            return tr("{name} rolled {dice}", name=mover, dice=as_dice(faces))
        case events.DieFixed(wrong, right):
            return tr(
                "{wrong} was changed to {right}", wrong=as_dice([wrong]), right=as_dice([right])
            )
        case events.Corrected(turn, points, farkle):
            line = next(line for line in score_sheet(history) if line.turn == turn)
            sentence = phrase("{name}'s round {round} was changed to {points}")
            if farkle:
                sentence = phrase("{name}'s round {round} was changed to a farkle")
            return tr(sentence, name=line.name, round=line.round, points=points)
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
        case events.Ruled():
            return tr("The game was judged as it was at the time")
        case events.Retargeted(target):
            return tr("The target became {points}", points=target)
    return tr("{name}'s turn ended", name=mover)
