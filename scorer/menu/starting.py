"""The pages that settle who starts."""

from dataclasses import replace
from functools import partial

from scorer.core import events
from scorer.core.errors import IllegalMove
from scorer.core.starting import Toss
from scorer.core.words import tr
from scorer.menu.entry import face_items
from scorer.menu.pages import CANCEL, Item, Page, pick
from scorer.referee.referee import Referee
from vision.infer.episode import Episode
from vision.infer.reports import Dice, Found, Report, Settled


class LentTray:
    """Reads the dice that are thrown to see who starts, which are no part of the game."""

    def __init__(self) -> None:
        self._dice: Dice = ()
        self._owed = False

    def see(self, report: Episode | Report, lent: bool) -> int | None:
        """The face of a single new die, once it is at rest and sure."""
        self._owed |= lent
        if not isinstance(report, Found | Settled):
            return None
        old, self._dice = {(each.id, each.die.face) for each in self._dice}, report.dice
        new = [each.die for each in self._dice if (each.id, each.die.face) not in old]
        return new[0].face if len(new) == 1 and not new[0].doubt else None

    def give_back(self, referee: Referee, now: float) -> None:
        if self._owed:
            self._owed = False
            referee.overlook()
            referee.see(Found(self._dice), now)


def who_starts(referee: Referee) -> Page:
    page = pick(
        tr("Who starts?"), ((n, events.Reassigned(n)) for n in _names(referee)), referee.play
    )
    toss: Item = (tr("One die each"), partial(one_die_each, referee))
    return replace(page, items=(toss, *page.items))


def one_die_each(referee: Referee) -> Page | None:
    """The camera reads each die, or its face is chosen. Going back takes the last one off."""

    def page(toss: Toss, throws: int) -> Page | None:
        if toss.starter:
            referee.play(events.Reassigned(toss.starter))
            return None

        def thrown(face: int) -> Page | None:
            return page(toss.thrown(face), throws + 1)

        title = tr("{name}: throw one die", name=toss.thrower)
        text = tr("A tie: once more") if toss.tied_on and not toss.faces else ""
        items = (*face_items(thrown), CANCEL)
        return Page(title, items, text=text, dice=toss.faces, key=f"toss {throws}", on_die=thrown)

    return page(Toss(_names(referee)), 0)


def _names(referee: Referee) -> tuple[str, ...]:
    if referee.history.started:
        raise IllegalMove(tr("the game has begun"))
    return tuple(player.name for player in referee.history.state.players)
