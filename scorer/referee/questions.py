"""Every question that the box asks. Each answer carries its own legal outcome."""

from dataclasses import replace

from scorer.core import events
from scorer.core.keeps import indexes
from scorer.core.state import Player, State
from scorer.referee.memory import HANDED_OVER, Button, Evidence, PendingThrow
from scorer.referee.refusals import Misfit
from scorer.referee.verdicts import (
    Amend,
    Answer,
    EnterByHand,
    LogoIs,
    Patience,
    Question,
    Reply,
    Score,
    Topic,
    Void,
    VoidEarly,
)
from vision.read.reading import Doubt

_BY_HAND = Answer(Reply.ENTER_ROLL, EnterByHand())
_NEED_ROLL = (Evidence.UNCOVERED, Evidence.PLACED, Evidence.TOSSED)
_MAY_BE_THROWN_AGAIN = (Topic.TURN_OVER, Topic.WHOSE, Topic.COUNT, Topic.KEEP)
_MAY_BE_MISREAD = (Topic.THROWN, Topic.KEEP, Topic.ONE_THROW, Topic.TURN_OVER, Topic.AGAIN)


def afresh(throw: PendingThrow) -> PendingThrow:
    """The dice alone, for a game in which what was seen of the keep before them means nothing."""
    evidence = Evidence.ENTERED if throw.evidence == Evidence.ENTERED else Evidence.FLIGHT
    return PendingThrow(throw.faces, evidence, throw.doubts, arm=throw.arm, weighed=True)


def with_more(question: Question, throw: PendingThrow, in_place_of_last: bool) -> Question:
    """So that every question has a true answer, even if neither button's is."""
    more = []
    if question.topic in _MAY_BE_THROWN_AGAIN and in_place_of_last:
        more.append(_in_place_of_last(throw))
    elif question.topic in (Topic.DOUBT, Topic.COUNT, Topic.KEEP):
        more.append(Answer(Reply.THROWING_AGAIN, Void()))
    if question.topic in _MAY_BE_MISREAD:
        more.append(_BY_HAND)
    return replace(question, more=(*question.more, *more))


def again(throw: PendingThrow) -> Question:
    no = Answer(Reply.NO_THROW, Void())
    return Question(Topic.AGAIN, _in_place_of_last(throw), no, throw.faces, Patience.A_MOMENT)


def _in_place_of_last(throw: PendingThrow) -> Answer:
    return Answer(Reply.THROWING_AGAIN, Amend(afresh(throw), (events.Rethrown(),), theirs=True))


def whose(throw: PendingThrow, seated_there: Player) -> Question:
    yes = Answer(Reply.YES, Amend(throw, theirs=True))
    no = Answer(Reply.NO, Amend(throw, (events.Reassigned(seated_there.name),), theirs=True))
    return Question(Topic.WHOSE, yes, no, throw.faces, more=(Answer(Reply.NO_THROW, Void()),))


def bank(state: State) -> Question:
    best = state.keeps[0]
    no, yes = Answer(Reply.NO, Void()), Answer(Reply.BANK, Void((events.Banked(best.dice),)))
    return Question(Topic.BANK, no, yes, state.roll, points=state.carried + best.points)


def turn_over(state: State, throw: PendingThrow, rolls_on: Score | None) -> Question:
    """A turn that could not have been banked ends with nothing."""
    best = state.keeps[0]
    ending = events.Forfeited(False) if state.bank_bar else events.Banked(best.dice)
    theirs = Amend(afresh(throw), (ending,), theirs=True)
    go_on = Answer(Reply.HOT_DICE, rolls_on) if rolls_on else Answer(Reply.NO_THROW, Void())
    points = 0 if state.bank_bar else state.carried + best.points
    return Question(Topic.TURN_OVER, go_on, Answer(Reply.BANK, theirs), throw.faces, points=points)


def keep(throw: PendingThrow, score: Score, misfit: Misfit | None = None) -> Question:
    yes, no = Answer(Reply.YES, score), Answer(Reply.NO_THROW, Void())
    return Question(
        Topic.KEEP, yes, no, throw.faces, Patience.A_MOMENT, keep=score.keep, misfit=misfit
    )


def thrown(state: State, throw: PendingThrow) -> Question:
    yes = Answer(Reply.THROWN, Amend(replace(throw, evidence=Evidence.FLIGHT)))
    patience = Patience.ROLL if throw.evidence in _NEED_ROLL else Patience.A_MOMENT
    handed_over = throw.evidence in HANDED_OVER and not state.roll
    no = Answer(Reply.ONLY_MOVED, Void())
    return Question(Topic.THROWN, yes, no, throw.faces, patience, slight=handed_over)


def early(throw: PendingThrow) -> Question:
    count_them = Answer(Reply.COUNT_THEM, Amend(replace(throw, evidence=Evidence.FLIGHT)))
    return Question(Topic.EARLY, count_them, Answer(Reply.THROW_AGAIN, VoidEarly()), throw.faces)


def one_throw(throw: PendingThrow) -> Question:
    yes = Answer(Reply.YES, Amend(replace(throw, evidence=Evidence.FLIGHT, pressed=None)))
    no = Answer(Reply.NO, Void())
    return Question(Topic.ONE_THROW, yes, no, throw.faces, Patience.A_MOMENT)


def count(throw: PendingThrow, misfit: Misfit) -> Question:
    void = Answer(Reply.NO_THROW, Void())
    return Question(Topic.COUNT, void, _BY_HAND, throw.faces, Patience.MORE_DICE, misfit=misfit)


def doubt(throw: PendingThrow) -> Question:
    accept = Answer(Reply.ACCEPT, Amend(replace(throw, doubts=())))
    question = Question(Topic.DOUBT, accept, _BY_HAND, throw.faces, Patience.A_MOMENT)
    marked = indexes(throw.faces, [face for face, _ in throw.doubts])
    return replace(question, marked=marked, doubt=throw.doubts[0][1])


def logo(throw: PendingThrow) -> Question:
    one, six = Answer(Reply.LOGO_IS_ONE, LogoIs(1)), Answer(Reply.LOGO_IS_SIX, LogoIs(6))
    marked = indexes(throw.faces, [face for face, why in throw.doubts if why == Doubt.SYMBOL])
    return Question(Topic.LOGO, one, six, throw.faces, marked=marked)


def missed(throw: PendingThrow, glimpsed: bool) -> Question:
    """Offers the glimpse, then a farkle, then to throw again or enter the roll."""
    if throw.evidence == Evidence.UNREAD:
        return Question(Topic.WHAT_NOW, Answer(Reply.THROW_AGAIN, Void()), _BY_HAND)
    if glimpsed:
        yes = Answer(Reply.YES, Amend(replace(throw, evidence=Evidence.FLIGHT)))
        no = Answer(Reply.NO, Amend(replace(throw, faces=())))
        return Question(Topic.GLIMPSE, yes, no, throw.faces)
    farkle = Answer(Reply.FARKLE, Score((events.Forfeited(True),)))
    no = Answer(Reply.NO, Amend(replace(throw, faces=(), evidence=Evidence.UNREAD)))
    return Question(Topic.MISSED, farkle, no)


def unseen(state: State, throw: PendingThrow) -> Question:
    """Whether a roll was missed. Bank, pressed again, does what it was first pressed for."""
    if throw.pressed != Button.BANK or not state.roll or state.bank_bar:
        return Question(Topic.UNSEEN, _BY_HAND, Answer(Reply.NO_THROW, Void()))
    best = state.keeps[0]
    bank = Answer(Reply.BANK, Void((events.Banked(best.dice),)))
    return Question(Topic.UNSEEN, _BY_HAND, bank, state.roll, points=state.carried + best.points)


def piggyback(points: int, throw: PendingThrow) -> Question:
    take = Answer(Reply.PIGGYBACK, Score((events.Rolled(throw.faces, True),)))
    decline = Answer(Reply.FROM_NOTHING, Score((events.Rolled(throw.faces),)))
    return Question(Topic.PIGGYBACK, take, decline, throw.faces, points=points)


def bank_anyway(state: State, throw: PendingThrow) -> Question:
    best = state.keeps[0]
    evidence = throw.evidence if throw.evidence == Evidence.MISSED else Evidence.FLIGHT
    counted = Amend(replace(throw, evidence=evidence, pressed=Button.ROLL))
    count_them = Answer(Reply.COUNT_THEM, counted)
    bank = Answer(Reply.BANK, Void((events.Banked(best.dice),)))
    points = state.carried + best.points
    return Question(Topic.BANK_ANYWAY, count_them, bank, throw.faces, points=points)
