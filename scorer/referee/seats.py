"""Where each player's arm comes from, as their last few throws have shown it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scorer.core.state import Player
from vision.infer.reports import Side

_THROWS = 3  # that are remembered: one stray arm moves no seat, and a real move is soon followed
_SCATTER = math.radians(18)  # of one person's arm
_ANYWHERE = 0.003  # the likelihood of an arm from elsewhere, where one from the seat has 1
_NEWCOMER = 0.14  # ... and of any arm, for a player who has yet to throw
_ELBOW_ROOM = 0.85  # of that, the share that is lost at another player's seat
_NEAR = 1.5
_PLAINLY = 2.5  # twelve to one


@dataclass(frozen=True)
class Seats:
    arms: Mapping[int, tuple[Side, ...]] = field(default_factory=dict)  # by the player's id

    def noted(self, player: Player, arm: Side | None) -> "Seats":
        if arm is None:
            return self
        return Seats({**self.arms, player.id: (*self.arms.get(player.id, ()), arm)[-_THROWS:]})

    def among(self, before: Sequence[Player], after: Sequence[Player]) -> "Seats":
        """For another game: whoever plays on under the same name keeps their seat."""
        arms = {player.name: self.arms[player.id] for player in before if player.id in self.arms}
        return Seats({player.id: arms[player.name] for player in after if player.name in arms})

    def misfit(self, player: Player, arm: Side | None) -> float:
        """Minus the logarithm of the likelihood that this player throws from there."""
        if arm is None:
            return 0
        if player.id in self.arms:
            return -math.log(_ANYWHERE + _nearness(self.arms[player.id], arm))
        taken = max((_nearness(arms, arm, 2 * _SCATTER) for arms in self.arms.values()), default=0)
        return -math.log(_NEWCOMER * (1 - _ELBOW_ROOM * taken))

    def is_at(self, player: Player, arm: Side | None) -> bool:
        return arm is not None and player.id in self.arms and self.misfit(player, arm) < _NEAR

    def plainly(self, arm: Side | None, player: Player, rather_than: Player) -> bool:
        return self.misfit(rather_than, arm) - self.misfit(player, arm) > _PLAINLY


def _nearness(arms: tuple[Side, ...], arm: Side, scatter: float = _SCATTER) -> float:
    angles = (2 * math.asin(min(math.dist(arm, other) / 2, 1)) for other in arms)
    return sum(math.exp(-((angle / scatter) ** 2) / 2) for angle in angles) / len(arms)
