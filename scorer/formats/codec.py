"""A game together with what the referee must remember of the table, and its stored form."""

import secrets
from dataclasses import dataclass, field

from msgspec import Struct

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


class StoredPlay(Struct, frozen=True, forbid_unknown_fields=True):
    game: StoredGame
    table: pending.StoredTable
    seed: int


def stored(saved: Saved) -> StoredPlay:
    return StoredPlay(stored_game(saved.history), pending.stored(saved.memory), saved.seed)


def restored(play: StoredPlay) -> Saved:
    return Saved(restored_game(play.game), pending.restored(play.table), play.seed)
