"""Every sentence that the referee writes or speaks. Nothing else may depend on these words."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import assert_never

from scorer.core import events
from scorer.core.history import History
from scorer.core.keeps import keeps_of, why_illegal
from scorer.core.phrases import dice_count, either, spaced
from scorer.core.state import Offer
from scorer.referee import happenings as h
from scorer.referee import refusals
from scorer.referee.corrections import last_step
from scorer.referee.verdicts import Answer, Question, Reply, Topic
from vision.reading import Doubt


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


_DOUBTS = {
    Doubt.COCKED: "is cocked",
    Doubt.STACKED: "is stacked",
    Doubt.CUT: "is at the edge",
    Doubt.COVERED: "is covered",
}
_REPLIES = {
    Reply.YES: "Yes",
    Reply.NO: "No",
    Reply.THROWN: "Thrown",
    Reply.ONLY_MOVED: "Only moved",
    Reply.HOT_DICE: "Hot dice",
    Reply.NO_THROW: "Void throw",
    Reply.BANK: "Bank {points:,}",
    Reply.COUNT_THEM: "Count them",
    Reply.ACCEPT: "Accept",
    Reply.ENTER_ROLL: "Enter roll",
    Reply.FARKLE: "Farkle",
    Reply.THROW_AGAIN: "Throw again",
    Reply.PIGGYBACK: "Piggyback",
    Reply.FROM_NOTHING: "From 0",
    Reply.LOGO_IS_ONE: "It's a 1",
    Reply.LOGO_IS_SIX: "It's a 6",
}
_QUESTIONS = {
    Topic.TURN_OVER: "Was {player}'s turn over?",
    Topic.KEEP: "Kept {keep} and threw {dice}?",
    Topic.THROWN: "Thrown?",
    Topic.ONE_THROW: "Is all this one throw?",
    Topic.COUNT: "Does that throw count?",
    Topic.DOUBT: "A die {doubt}. Throw it again?",
    Topic.LOGO: "What number is the logo?",
    Topic.GLIMPSE: "Was this the throw?",
    Topic.MISSED: "I missed a throw. Farkle?",
    Topic.WHAT_NOW: "What now?",
    Topic.PIGGYBACK: "Start from {points:,}?",
    Topic.BANK_ANYWAY: "Bank without these dice?",
}


def calls(happenings: Iterable[h.Happening]) -> list[Call]:
    return [call for happening in happenings if (call := _call(happening))]


def question(asked: Question, player: str) -> str:
    text = _QUESTIONS[asked.topic].format(
        player=player,
        keep=spaced(asked.keep.dice if asked.keep else ()),
        dice=dice_count(len(asked.dice)),
        doubt=_DOUBTS.get(asked.doubt or Doubt.UNCLEAR, "is unclear"),
        points=asked.points,
    )
    return f"{refusal(asked.misfit)}. {text}" if asked.misfit else text


def reply(asked: Question, answer: Answer) -> str:
    return _REPLIES[answer.reply].format(points=asked.points)


def refusal(why: refusals.Refusal) -> str:
    match why:
        case refusals.IllegalKeep(dice, state):
            if any(keep.dice == dice for keep in keeps_of(state.roll, state.rules)):
                return f"{spaced(dice)} would pass the target"
            reason = why_illegal(state.roll, dice, state.rules)
            return reason[:1].upper() + reason[1:]
        case refusals.TooManyDice(thrown, stayed):
            return f"Too many dice: {thrown} thrown, {stayed} kept"
        case refusals.WrongCount(seen, legal):
            return f"I see {dice_count(seen)}, not {either(legal)}"
        case refusals.TooLittle(least):
            return f"Need {least:,} to bank"
        case refusals.MustRollHotDice():
            return "Hot dice must be rolled"
        case refusals.NothingToBank():
            return "Nothing to bank"
        case refusals.NothingThrown():
            return "Throw the dice"
        case refusals.NeedsRoll():
            return "Thrown? Press Roll"
        case _:
            assert_never(why)


def receipt(happening: h.Receipt) -> str:
    match happening:
        case h.Kept(_, keep, assumed):
            return f"{'Assumed' if assumed else 'Kept'} {spaced(keep.dice)}: +{keep.points:,}"
        case h.Piggyback(_, points):
            return f"Piggyback on {points:,}"
        case h.Bank(player, points):
            return f"{player} banks {points:,}"
        case h.NoScore(player, overshot):
            return f"{player} went over" if overshot else f"{player} scores nothing"
        case h.Changed():
            return ". ".join([_change(happening), *_lost_roll(happening)])
        case _:
            assert_never(happening)


def offer(piggyback: Offer) -> str:
    return f"Piggyback: {dice_count(piggyback.dice)} on {piggyback.points:,}"


def undo_preview(history: History) -> str | None:
    """What an undo would take back, to follow the word "Undo"."""
    step = last_step(history)
    return _step(step) if step else None


def _call(happening: h.Happening) -> Call | None:
    player = happening.player
    match happening:
        case h.Roll(_, _, worth, total):
            text = f"{worth:,}" if worth == total else f"{worth:,}, making {total:,}"
            return Call(CallKind.ROLL, player, text, every_roll=True)
        case h.Kept(_, keep, assumed):  # players know what they kept, but not what was assumed
            text = f"Assumed {spaced(keep.dice)} kept"
            return Call(CallKind.KEEP, player, text, every_roll=True) if assumed else None
        case h.Piggyback():
            return Call(CallKind.KEEP, player, receipt(happening), every_roll=True)
        case h.HotDice():
            return Call(CallKind.HOT_DICE, player, "Hot dice")
        case h.Farkle(_, penalty, score):
            cost = f". {player} loses {penalty:,}, and has {score:,}" if penalty else ""
            return Call(CallKind.FARKLE, player, f"Farkle{cost}")
        case h.NoScore():
            return Call(CallKind.NO_SCORE, player, receipt(happening))
        case h.Bank(_, points, score):
            making = "" if points == score else f", making {score:,}"
            return Call(CallKind.BANK, player, receipt(happening) + making)
        case h.NextUp(_, piggyback):
            choice = f". {offer(piggyback)}" if piggyback else ""
            return Call(CallKind.NEXT, player, f"{player} is next{choice}")
        case h.LastRound(_, score):
            return Call(CallKind.LAST_ROUND, player, f"Last round. Beat {score:,}")
        case h.Win(_, score):
            return Call(CallKind.WIN, player, f"{player} wins with {score:,}")
        case h.Refused(_, why):
            return Call(CallKind.REFUSAL, player, refusal(why))
        case h.Asked(_, asked):
            answers = f"Roll: {reply(asked, asked.roll)}. Bank: {reply(asked, asked.bank)}"
            return Call(CallKind.QUESTION, player, f"{question(asked, player)} {answers}")
        case h.Changed():
            return Call(CallKind.CORRECTION, player, _what_changed(happening))
        case h.EntryWanted():
            return None
        case _:
            assert_never(happening)


def _what_changed(change: h.Changed) -> str:
    scores = [f"{name} now has {score:,}" for name, score in change.scores]
    return ". ".join([*(scores or [_change(change)]), *_lost_roll(change)])


def _lost_roll(change: h.Changed) -> list[str]:
    return ["The roll on the table does not count"] if change.lost_roll else []


def _change(change: h.Changed) -> str:
    if change.undone:
        return f"Undid {_step(change.step)}"
    match change.step.event:
        case events.DieFixed(wrong, right):
            return f"The {wrong} is now a {right}"
        case events.Corrected(turn, points, farkle):
            return f"Turn {turn + 1} is now {'a farkle' if farkle else f'{points:,}'}"
        case events.Adjusted(name, points):
            return f"{name}: {points:+,}"
        case events.Joined(name):
            return f"{name} joined"
        case events.Left(name):
            return f"{name} left"
        case events.Renamed(name, to):
            return f"{name} is now {to}"
        case events.Reseated(name, seat):
            return f"{name} moved to seat {seat + 1}"
        case events.Reassigned(name):
            return f"{name}'s turn"
        case events.Retargeted(target):
            return f"The target is {target:,}"
    return f"Redid {_step(change.step)}"


def _step(step: h.Step) -> str:
    player = step.before.player.name
    match step.event:
        case events.Banked() if step.after.ending:
            return f"{player}'s {step.after.ending.points:,}"
        case events.Rolled(faces):
            return f"{player}'s roll {'-'.join(map(str, faces))}"
        case events.DieFixed(wrong, right):
            return f"the {wrong} made a {right}"
        case events.Corrected(turn):
            return f"the correction of turn {turn + 1}"
        case events.Adjusted(name, points):
            return f"{points:+,} for {name}"
        case events.Joined(name):
            return f"{name} joining"
        case events.Left(name):
            return f"{name} leaving"
        case events.Renamed(name):
            return f"renaming {name}"
        case events.Reseated(name):
            return f"{name}'s change of seat"
        case events.Reassigned(name):
            return f"giving {name} the turn"
        case events.Retargeted(target):
            return f"the target of {target:,}"
    return f"the end of {player}'s turn"
