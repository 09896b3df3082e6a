"""A game together with what the referee must remember of the table, and its stored form."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

from msgspec import Struct

from scorer.core import renaming
from scorer.core.history import History
from scorer.formats import pending
from scorer.formats.notation import StoredGame, restored_game, stored_game
from scorer.referee.memory import Memory


def _new_seed() -> int:
    return secrets.randbits(53)  # the most that every JSON reader keeps whole


@dataclass(frozen=True)
class Saved:
    """All that is needed to carry on playing."""

    history: History
    memory: Memory = field(default_factory=Memory)
    seed: int = field(default_factory=_new_seed, compare=False)  # of any computer's dice

    @property
    def names(self) -> list[str]:
        """Every name that it holds, in the order that they first came."""
        weighed = renaming.names_of(chain(*(rival.events for rival in self.memory.rivals)))
        return list(dict.fromkeys([*renaming.names_in(self.history), *weighed]))

    def renamed(self, names: Mapping[str, str]) -> "Saved":
        """In the game, and in each rival that the referee is still weighing against it."""
        rivals = tuple(
            replace(rival, events=renaming.with_names(rival.events, names))
            for rival in self.memory.rivals
        )
        history = renaming.renamed(self.history, names)
        return Saved(history, replace(self.memory, rivals=rivals), self.seed)


class StoredPlay(Struct, frozen=True, forbid_unknown_fields=True):
    game: StoredGame
    table: pending.StoredTable
    seed: int

    @property
    def names(self) -> set[str]:
        """As `Saved.names`, without playing the game through."""
        rivals = (rival.events for rival in self.table.rivals)
        happened = chain(self.game.events, *self.game.undone, *rivals)
        return {*self.game.players, *renaming.names_of(happened)}


def stored(saved: Saved) -> StoredPlay:
    return StoredPlay(stored_game(saved.history), pending.stored(saved.memory), saved.seed)


def restored(play: StoredPlay) -> Saved:
    return Saved(restored_game(play.game), pending.restored(play.table), play.seed)
