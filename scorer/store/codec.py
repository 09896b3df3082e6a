"""A game together with what the referee must remember of the table, and its stored form."""

from dataclasses import dataclass, field

from msgspec import Struct

from scorer.core.history import History
from scorer.core.notation import StoredGame, restored_game, stored_game
from scorer.referee.memory import Memory
from scorer.store import pending


@dataclass(frozen=True)
class Saved:
    """All that is needed to carry on playing."""

    history: History
    memory: Memory = field(default_factory=Memory)


class StoredPlay(Struct, frozen=True, forbid_unknown_fields=True):
    game: StoredGame
    table: pending.StoredTable


def stored(saved: Saved) -> StoredPlay:
    return StoredPlay(stored_game(saved.history), pending.stored(saved.memory))


def restored(play: StoredPlay) -> Saved:
    return Saved(restored_game(play.game), pending.restored(play.table))
