"""A computer's dice. They follow from a game's seed, so no undo or restart can change them."""

import hashlib

from scorer.core import events
from scorer.core.history import History
from scorer.core.parsing import Faces


def drawn(seed: int, player: int, turn: int, roll: int, count: int) -> Faces:
    """The dice of that roll, in that player's own turn. Fewer dice are the first few of more."""
    digest = hashlib.sha256(f"{seed} {player} {turn} {roll}".encode()).digest()
    number = int.from_bytes(digest[:16])  # so much larger than 6**6 that no face is favoured
    return tuple(sorted([number // 6**die % 6 + 1 for die in range(count)]))


def next_drawn(seed: int, history: History, count: int) -> Faces:
    """For the player to move. Nothing that the other players do has any bearing on them."""
    player, turn, roll = history.state.player.id, 0, 0
    for before, event, after in history.played:
        if before.player.id == player:
            roll += isinstance(event, events.Rolled)
            if after.turns > before.turns:
                turn, roll = turn + 1, 0
    return drawn(seed, player, turn, roll, count)
