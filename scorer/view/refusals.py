"""Why the box will not go on, in words."""

from typing import assert_never

from scorer.core.keeps import holds, idle_dice, keeps_of, why_illegal
from scorer.core.parsing import Faces
from scorer.core.phrases import as_dice, capitalised, either
from scorer.core.state import State
from scorer.core.words import tr, trn
from scorer.referee import refusals


def refusal(why: refusals.Refusal) -> str:
    match why:
        case refusals.IllegalKeep(dice, state):
            return _illegal_keep(dice, state)
        case refusals.TooManyDice(thrown, stayed):
            return tr("Too many dice: {thrown} thrown, {kept} kept", thrown=thrown, kept=stayed)
        case refusals.WrongCount(seen, legal):
            return trn(
                "I see {count} die, not {expected}",
                "I see {count} dice, not {expected}",
                seen,
                expected=either(legal),
            )
        case refusals.TooLittle(least):
            return tr("You need {points} to bank", points=least)
        case refusals.MustRollHotDice():
            return tr("Hot dice must be rolled")
        case refusals.NothingToBank():
            return tr("Nothing to bank yet")
        case refusals.NothingThrown():
            return tr("Throw the dice")
        case refusals.NeedsRoll():
            return tr("If you threw these, press Roll")
        case _:
            assert_never(why)


def _illegal_keep(dice: Faces, state: State) -> str:
    if any(keep.dice == dice for keep in keeps_of(state.roll, state.rules, state.kept_set)):
        return tr("{dice} would pass the target", dice=as_dice(dice))
    if not holds(state.roll, dice):
        return capitalised(why_illegal(state.roll, dice, state.rules, state.kept_set))
    idle = idle_dice(state.roll, dice, state.rules, state.kept_set)
    return trn("{dice} doesn't score", "{dice} don't score", len(idle), dice=as_dice(idle))
