"""The pages that give a seat to a computer."""

from collections.abc import Callable
from functools import partial

from scorer.core.computer import Computer, Level
from scorer.core.words import tr
from scorer.menu.pages import CANCEL, Item, Page, pick

Seat = Callable[[Computer | None], Page | None]


def ask_level(seat: Seat) -> Page:
    return Page(tr("How strong?"), (*_levels(seat), CANCEL))


def ask_who_plays(name: str, seat: Seat, now: Computer | None) -> Page:
    person: list[Item] = [(tr("A person"), partial(seat, None))] if now else []
    return Page(tr("Who plays {name}?", name=name), (*person, *_levels(seat), CANCEL))


def _levels(seat: Seat) -> list[Item]:
    def ask_dice(level: Level) -> Page:
        drawn, real = Computer(level), Computer(level, real_dice=True)
        choices = (tr("It rolls by itself"), drawn), (tr("We throw for it"), real)
        return pick(tr("Whose dice?"), choices, seat)

    return [
        (tr("Casual computer"), partial(ask_dice, Level.CASUAL)),
        (tr("Steady computer"), partial(ask_dice, Level.STEADY)),
        (tr("Expert computer"), partial(ask_dice, Level.EXPERT)),
    ]
