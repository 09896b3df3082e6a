"""The evidence that dice were thrown."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from vision.infer.episode import FIRST_TO_LAND, SAME_PLACE
from vision.read.reading import Spot
from vision.track.foreground import Foreground
from vision.track.picture import Located, apart
from vision.track.track import Track

_PLAINLY_A_DIE = 0.6  # a spot's score; a blurred die gets less than a still one
_CLEARANCE = 0.9  # die edges from a die's middle to a hand that has hold of it, at most
_ROLLING = 3.0  # die edges a second
_LEAVING_THE_HAND = 0.6  # seconds; the longest that thrown dice take to get clear of it


@dataclass
class Flight:
    """A spell during which dice were seen moving. It is a throw if they got clear of the hand."""

    began: float  # the time of the last frame before it
    stirred_at: float  # when a die last moved
    from_hand: bool  # a hand was in view as it began
    flew_at: float = -math.inf  # when one last did so clear of any hand
    frames: int = 0  # in which dice were seen clear of any hand
    sightings: int = 0  # of such dice, over all those frames
    most: int = 0  # dice, flying or landed, in any one frame
    movers: list[Spot] = field(default_factory=list)  # every sighting, clear of the hand or not
    glimpse: list[int] = field(default_factory=list)  # faces that a hand took before they rested

    def add(
        self, movers: Sequence[Spot], flying: Sequence[Spot], landed: Sequence[Located], now: float
    ) -> None:
        if not self.frames:  # until now it may have been a die that the hand was sliding
            self.began = max(self.began, min(now - _LEAVING_THE_HAND, self.stirred_at))
        self.stirred_at = now
        self.movers += movers
        if not flying:
            return
        self.flew_at = now
        self.frames += 1
        self.sightings += len(flying)
        self.most = max(self.most, _count(flying, landed))
        self.glimpse = []

    def brought(self, track: Track) -> bool:
        return track.since > self.began - FIRST_TO_LAND

    def passed_by(self, dice: Sequence[Located]) -> bool:
        """Whether a die was seen on its way, in a place where none of these now lies."""
        return any(all(apart(s, d, s.size) > SAME_PLACE for d in dice) for s in self.movers)


def _count(flying: Sequence[Spot], landed: Sequence[Located]) -> int:
    counted = list(landed)
    for spot in flying:  # a tumbling die shows two faces, and may be found twice
        if spot.score > _PLAINLY_A_DIE and all(apart(spot, c, spot.size) > 1.1 for c in counted):
            counted.append(spot)
    return len(counted)


def in_flight(
    movers: Sequence[Spot],
    speeds: Sequence[float],
    under_way: bool,
    before: Foreground,
    scene: Foreground,
    gap: float,
) -> list[Spot]:
    """Of the dice that have just moved, those that no hand is moving.

    A die that a hand moves touches the hand, and goes no faster. One that a hand uncovers lies
    where the hand was a frame ago, and hardly seems to move.
    """
    if not movers:
        return []
    share, hand_speed = scene.grid.share, scene.hand_shift(before) / max(gap, 0.01)

    def free(spot: Spot, speed: float) -> bool:
        if share(before.hand, spot, 0.6) or share(scene.hand, spot, _CLEARANCE):
            followed = any(apart(spot, last, spot.size) < 1.5 for last in before.spots)
            in_the_open = share(scene.hand, spot) < 0.3 and spot.score > _PLAINLY_A_DIE
            return followed and in_the_open and speed > _ROLLING + 5 * hand_speed
        return under_way or speed > _ROLLING

    return [spot for spot, speed in zip(movers, speeds, strict=True) if free(spot, speed)]
