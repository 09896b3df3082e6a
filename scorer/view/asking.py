"""The referee's questions in words. Each button answers the question, and says what it will do."""

from contextlib import suppress
from typing import NamedTuple, assert_never

from scorer.core import events, moves
from scorer.core.errors import IllegalMove
from scorer.core.phrases import as_dice, sentences
from scorer.core.state import State
from scorer.core.words import phrase, tr, trn
from scorer.referee.verdicts import Amend, Answer, Believe, Question, Reply, Topic
from scorer.view.refusals import refusal
from vision.read.reading import Doubt

_BY_HAND = phrase("Enter by hand")
_ONE_DOUBT = {
    Doubt.COCKED: phrase("A die is leaning. Throw it again, or:"),
    Doubt.STACKED: phrase("A die lies on another. Throw it again, or:"),
    Doubt.CUT: phrase("A die is half out of sight. Throw it again, or:"),
    Doubt.COVERED: phrase("A die is covered. Uncover it, or:"),
}
_MOST_ON_A_BUTTON = 2  # dice


class Worded(NamedTuple):
    text: str
    roll: str
    bank: str
    more: tuple[str, ...] = ()


def worded(question: Question, game: State) -> Worded:
    text, roll, bank = _worded(question, game)
    why = refusal(question.misfit) if question.misfit else ""
    return Worded(sentences(why, text), roll, bank, tuple(map(_label, question.more)))


def _label(answer: Answer) -> str:
    match answer.reply, answer.outcome:
        case Reply.SCORED, Believe(result=result):
            return tr("Farkle") if result.farkle else tr("{points} points", points=result.points)
        case Reply.THROWING_AGAIN, _:
            return tr("I am throwing again")
        case Reply.NEITHER, _:
            return tr("Something else")
        case Reply.NO_THROW, _:
            return tr("Ignore the throw")
        case _:
            return tr(_BY_HAND)


def _worded(question: Question, game: State) -> tuple[str, str, str]:
    count, points = len(question.dice), question.points
    match question.topic:
        case Topic.TURN_OVER:
            return _turn_over(question, game)
        case Topic.KEEP:
            text = trn(
                "Did you keep {dice} and throw {count} die?",
                "Did you keep {dice} and throw {count} dice?",
                count,
                dice=as_dice(question.keep.dice if question.keep else ()),
            )
            return text, tr("Yes"), tr("No, ignore the throw")
        case Topic.THROWN:
            text = trn("Did you just throw this die?", "Did you just throw these dice?", count)
            return text, trn("Yes, count it", "Yes, count them", count), tr("No, only moved")
        case Topic.ONE_THROW:
            return _late(question)
        case Topic.COUNT:
            return tr("What now?"), tr("Ignore the throw"), tr(_BY_HAND)
        case Topic.DOUBT:
            return _doubt(question)
        case Topic.LOGO:
            one, six = (tr("Count it as {dice}", dice=as_dice([face])) for face in (1, 6))
            return tr("One die shows a logo. Which number is it?"), one, six
        case Topic.GLIMPSE:
            text = tr("That was quick. Was this your throw?")
            return text, tr("Yes, that was it"), tr("No")
        case Topic.MISSED:
            text = tr("I missed that throw. Was it a farkle?")
            return text, tr("Yes, a farkle"), tr("No, it scored")
        case Topic.UNSEEN:
            text = tr("I could not see for a while. Did I miss a roll?")
            no = tr("No, bank {points}", points=points) if points else tr("No")
            return text, tr("Yes, enter it"), no
        case Topic.WHAT_NOW:
            return tr("I could not read that throw. What now?"), tr("Throw again"), tr(_BY_HAND)
        case Topic.PIGGYBACK:
            text = tr("Carry on from the {points} just banked?", points=points)
            return text, tr("Yes, from {points}", points=points), tr("No, from 0")
        case Topic.BANK_ANYWAY:
            text = trn("Bank without this die?", "Bank without these dice?", count or 2)
            count_them = trn("No, count it", "No, count them", count or 2)
            return text, count_them, tr("Yes, bank {points}", points=points)
        case Topic.EARLY:
            text = tr("These came before your turn. Do they count?")
            return text, trn("Yes, count it", "Yes, count them", count), tr("No, throw again")
        case Topic.AGAIN:
            text = tr("Do these replace the last roll?")
            return text, _label(question.roll), tr("No, ignore the throw")
        case Topic.WHOSE:
            return _whose(question, game)
        case Topic.BANK:
            text = tr("Is {name}'s turn over?", name=game.player.name)
            return text, tr("Not yet"), tr("Yes, bank {points}", points=points)
        case Topic.SCORE:
            text = tr("What did {name} score?", name=game.player.name)
            return text, _label(question.roll), _label(question.bank)
        case Topic.ENDED:
            return _ended(question, game)
        case _:
            assert_never(question.topic)


def _turn_over(question: Question, game: State) -> tuple[str, str, str]:
    theirs, after = question.bank.outcome, game
    with suppress(IllegalMove):  # the game may have moved on before the question is spoken
        for move in theirs.moves if isinstance(theirs, Amend) else ():
            assert isinstance(move, events.Move)
            after = moves.apply(after, move)
    if after.winner or after.player.id == game.player.id:
        text = tr("Is {name}'s turn over?", name=game.player.name)
    else:
        text = tr("Is this {name}'s throw?", name=after.player.name)
    no = tr("No, ignore the throw")
    if question.roll.reply == Reply.HOT_DICE:
        no = tr("No, hot dice") if len(question.dice) == game.rules.dice else tr("No")
    if question.points:
        return text, no, tr("Yes, bank {points}", points=question.points)
    return sentences(text, tr("Then {name} scores nothing.", name=game.player.name)), no, tr("Yes")


def _whose(question: Question, game: State) -> tuple[str, str, str]:
    text, other = tr("Is this {name}'s throw?", name=game.player.name), question.bank.outcome
    match other:
        case Amend(moves=[events.Reassigned(name)]):
            return text, tr("Yes"), tr("No, {name}'s", name=name)
    return text, tr("Yes"), tr("No")


def _ended(question: Question, game: State) -> tuple[str, str, str]:
    name, outcome = game.player.name, question.bank.outcome
    if isinstance(outcome, Believe) and not (result := outcome.result).farkle:
        text = tr("Did {name} score {points}?", name=name, points=result.points)
        return text, tr("No"), tr("Yes, bank {points}", points=result.points)
    return tr("Did {name} throw this farkle?", name=name), tr("No"), tr("Yes, a farkle")


def _late(question: Question) -> tuple[str, str, str]:
    counted = question.roll.outcome
    late = counted.throw.late if isinstance(counted, Amend) else ()
    text = trn(
        "{dice} came late. Is it part of the throw?",
        "{dice} came late. Are they part of the throw?",
        len(late),
        dice=as_dice(late),
    )
    yes = trn("Yes, count it", "Yes, count them", len(late))
    return text, yes, trn("No, ignore it", "No, ignore them", len(late))


def _doubt(question: Question) -> tuple[str, str, str]:
    faces = [question.dice[n] for n in question.marked]
    if len(faces) == 1:
        unclear = phrase("I am not sure of one die. Throw it again, or:")
        text = tr(_ONE_DOUBT.get(question.doubt or Doubt.UNCLEAR, unclear))
        return text, tr("Count it as {dice}", dice=as_dice(faces)), tr(_BY_HAND)
    text = tr("I am not sure of the marked dice. Throw them again, or:")
    if len(faces) > _MOST_ON_A_BUTTON:
        return text, tr("Count as shown"), tr(_BY_HAND)
    return text, tr("Count as {dice}", dice=as_dice(faces)), tr(_BY_HAND)
