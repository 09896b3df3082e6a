"""What is shown and said of a computer's turn."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from scorer.core.history import History
from scorer.core.keeps import indexes
from scorer.core.phrases import as_dice, spaced
from scorer.core.words import tr, trn
from scorer.opponent.play import to_throw
from scorer.opponent.show import Drew, Estimates, Keeps, Remark, Show, WantsThrow, WillBank
from scorer.referee.happenings import Happening, Roll
from scorer.referee.position import Phase
from scorer.referee.referee import Referee
from scorer.view import wording
from scorer.view.view import Kind, View
from scorer.view.wording import Call, CallKind

# Seconds that espeak-ng takes. A digit of a number is a word or more.
_A_LETTER, _A_DIGIT, _A_BREATH = 0.072, 0.33, 0.6
_LONGEST_WAIT = 10.0


def with_show(view: View, referee: Referee, show: Show) -> View:
    """The game's view, as it is while a computer is to move. Nobody needs advice then."""
    state, choice = referee.history.state, show.choice
    if not show.playing or view.kind == Kind.FARKLE:
        return view
    view = replace(view, advice=tr("Estimating") if show.exact is False else "")
    if keep := (choice and choice.keep) or referee.selection:
        lines = (line for line in view.keeps if line.keep == keep)
        view = replace(
            view,
            keeps=tuple(replace(line, selected=True, starred=False) for line in lines),
            marked=indexes(state.roll, keep.dice),
            total=state.carried + keep.points,
        )
    if state.player.draws:
        text = "" if view.dice else tr("The computer is playing")
        return replace(view, text=text, roll=tr("Faster"), bank=tr("Faster"))
    if referee.phase in (Phase.WAIT, Phase.BANKING):
        return view
    return _directing(view, referee, show)


def calls(remarks: Iterable[Remark], followed: Iterable[Happening], game: History) -> list[Call]:
    """One step of the show. The most that a roll could score is no news of what it will keep."""
    kinds = {Drew: CallKind.ROLL, Keeps: CallKind.KEEP, WillBank: CallKind.KEEP}
    own = [Call(kinds.get(type(r), CallKind.NEXT), r.player, said(r)) for r in remarks]
    return own + wording.calls([told for told in followed if not isinstance(told, Roll)], game)


def time_to_say(calls: Iterable[Call]) -> float:
    text = " ".join(call.text for call in calls)
    seconds = sum(_A_DIGIT if sign.isdigit() else _A_LETTER for sign in text)
    return min(seconds + _A_BREATH, _LONGEST_WAIT)


def said(remark: Remark) -> str:
    match remark:
        case Drew(name, dice):
            return tr("{name} throws {dice}", name=name, dice=spaced(dice))
        case Keeps(name, keep):
            return tr("{name} keeps {dice}", name=name, dice=spaced(keep.dice))
        case WillBank(name):
            return tr("{name} will bank", name=name)
        case WantsThrow(name, count):
            return trn(
                "Throw {count} die for {name}", "Throw {count} dice for {name}", count, name=name
            )
        case Estimates(name):
            return tr("{name} has not solved this game, and is estimating", name=name)
        case _:
            assert_never(remark)


def _directing(view: View, referee: Referee, show: Show) -> View:
    """People throw real dice for it, and are told what to do with them."""
    state, choice = referee.history.state, show.choice
    if state.keep and referee.phase == Phase.ARMED:
        text = trn(
            "Keep {dice}, throw {count} die",
            "Keep {dice}, throw {count} dice",
            state.keep.next,
            dice=as_dice(state.keep.dice),
        )
        return replace(view, text=text, receipt="", bank="")
    if state.roll:
        text = said(WillBank(state.player.name)) if choice and choice.bank else ""
        return replace(view, text=text, roll=tr("Faster"), bank=tr("Faster"))
    if not choice:
        return view
    return replace(view, text=said(WantsThrow(state.player.name, to_throw(state, choice))))
