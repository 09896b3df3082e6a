"""In public, guests' names never reach the disk, so they are gone when their game is."""

from collections.abc import Callable, Sequence
from functools import cache

from scorer.core import names
from scorer.formats.codec import Saved
from scorer.menu.players import free_names, guest_name


class Guests:
    """Of one game. `regulars` is called at most once, and only if somebody has given a name."""

    def __init__(self, regulars: Callable[[], Sequence[str]], stored: Saved | None = None) -> None:
        already = stored.names if stored else []
        self._known = cache(lambda: [*already, *regulars()])

    def nameless(self, game: Saved) -> Saved:
        everyone = game.names
        stand_ins: dict[str, str] = {}
        for name in free_names(everyone, taken=()):
            if not names.find(name, self._known()):
                stand_ins[name] = guest_name([*everyone, *stand_ins.values()])
        return game.renamed(stand_ins) if stand_ins else game
