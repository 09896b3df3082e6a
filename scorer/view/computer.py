"""What is shown and said of a computer's turn."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from scorer.core.phrases import as_dice, spaced
from scorer.core.words import tr, trn
from scorer.opponent.play import to_throw
from scorer.opponent.show import Drew, Estimates, Keeps, Remark, Show, WantsThrow
from scorer.referee.referee import Phase, Referee
from scorer.view.view import Kind, View
from scorer.view.wording import Call, CallKind


def with_show(view: View, referee: Referee, show: Show) -> View:
    """The game's view, as it is while a computer is to move. Nobody needs advice then."""
    player = referee.history.state.player
    if not show.playing or view.kind == Kind.FARKLE:
        return view
    keeps = tuple(replace(line, starred=False) for line in view.keeps if line.selected)
    view = replace(view, keeps=keeps, advice=tr("Estimating") if show.exact is False else "")
    if player.draws:
        text = "" if view.dice else tr("The computer is playing")
        return replace(view, text=text, roll=tr("Faster"), bank=tr("Faster"))
    if referee.phase in (Phase.WAIT, Phase.BANKING):
        return view
    return _directing(view, referee, show)


def calls(remarks: Iterable[Remark]) -> list[Call]:
    kinds = {Drew: CallKind.ROLL, Keeps: CallKind.KEEP}
    return [Call(kinds.get(type(r), CallKind.NEXT), r.player, said(r)) for r in remarks]


def said(remark: Remark) -> str:
    match remark:
        case Drew(name, dice):
            return tr("{name} throws {dice}", name=name, dice=spaced(dice))
        case Keeps(name, keep):
            return tr("{name} keeps {dice}", name=name, dice=spaced(keep.dice))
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
        text = tr("{name} will bank", name=state.player.name) if choice and choice.bank else ""
        return replace(view, text=text, roll=tr("Faster"), bank=tr("Faster"))
    if not choice:
        return view
    return replace(view, text=said(WantsThrow(state.player.name, to_throw(state, choice))))
