"""In public, guests' names never reach the disk, so they are gone when their game is."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from scorer.core import names
from scorer.core.renaming import names_in, renamed
from scorer.formats.codec import Saved
from scorer.menu.players import free_names, guest_name


def without_guests(game: Saved, regulars: Callable[[], Iterable[str]]) -> Saved:
    """The game as it is stored. `regulars` is called only if somebody has given a name."""
    everyone = list(names_in(game.history))
    stand_ins: dict[str, str] = {}
    for name in free_names(everyone, taken=()):
        if not names.find(name, regulars()):
            stand_ins[name] = guest_name([*everyone, *stand_ins.values()])
    return replace(game, history=renamed(game.history, stand_ins)) if stand_ins else game
