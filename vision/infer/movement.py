"""What an episode's frames show of its last movement: when it was, how plainly, and whose arm."""

import math
from collections.abc import Sequence

from vision.infer.episode import FIRST_TO_LAND, Episode, Glance, Stay, apart
from vision.infer.reports import Side

# Seconds.
A_FRAME = 0.17  # a longer gap may hide something
A_LULL = 0.3  # between two movements; also between two dice that are set down
A_SLIDE = 0.6  # from one side of the tray to the other
TOGETHER = 0.8  # within which a cup uncovers its dice, or a die may rock and fall flat
_A_FLIGHT = 0.7
_A_SIGHTING = 1 / 15  # a die that is seen on its way for this long counts 1
_LONGEST_ROLL = 1.2  # from a hand to where the first die stops
_LAST_STRETCH = 0.4  # before a die stops, when it is within _NEARLY_THERE die edges of its place

_NEARLY_THERE = 2.0
_ONE_SIDE = 0.9  # the length of the mean of the arm's directions, if they agree


class Movement:
    """If anything was thrown, it was at `thrown_at`, and is among the `late` dice."""

    def __init__(self, episode: Episode, came: Sequence[Stay]) -> None:
        self._episode, runs = episode, _runs(episode.looks)
        self.last = max([s.since for s in came] or [k.t for k in episode.looks if k.moving] or [0])
        plain = [run[0] for run in runs if sum(s.clear for k in run for s in k.moving) > 1]
        self.thrown_at = episode.flight_began or self.last - TOGETHER
        if episode.flight_began and plain and plain[0].t > self.thrown_at:
            self.thrown_at = max(self.thrown_at, plain[0].t - plain[0].gap)
        self.late = [stay for stay in came if stay.since > self.thrown_at - FIRST_TO_LAND]
        if self.late and not episode.flight_began:
            self.thrown_at = self.late[0].since - FIRST_TO_LAND

    @property
    def watched(self) -> float:
        """The share of a flight for which frames came."""
        unwatched = self.unwatched(self.thrown_at - FIRST_TO_LAND, self.last + A_FRAME)
        return max(1 - unwatched / _A_FLIGHT, 0)

    @property
    def hand_at_work(self) -> bool:
        looks = self._episode.looks
        return any(look.hand for look in looks if look.t > looks[-1].t - A_LULL)

    @property
    def ago(self) -> float:
        """The seconds from the last die's coming to the end of the episode."""
        times = [*(s.seen_at for s in self._episode.stays), *(k.t for k in self._episode.looks)]
        return max([self.last, *times]) - self.last

    @property
    def arm(self) -> Side | None:
        """The side from which the thrower's arm came, if it was seen and kept to one."""
        start, end = self.thrown_at - A_SLIDE, self.thrown_at + A_SLIDE
        arms = [look.arm for look in self._episode.looks if look.arm and start < look.t < end]
        x, y = sum(arm[0] for arm in arms), sum(arm[1] for arm in arms)
        length = math.hypot(x, y)
        if length <= _ONE_SIDE * len(arms):
            return None
        return round(float(x / length), 3), round(float(y / length), 3)

    def unwatched(self, start: float, end: float) -> float:
        """The seconds between these times for which frames are missing."""
        gaps = (k.gap for k in self._episode.looks if k.t > start and k.t - k.gap < end)
        return sum(max(gap - A_FRAME, 0) for gap in gaps)

    def sightings(self, clear: bool) -> float:
        """Of dice that may be the late ones on their way, clear of any hand or touching one."""
        first = min((stay.since for stay in self.late), default=self.thrown_at)
        began = max(self.thrown_at - A_LULL, first - _LONGEST_ROLL)
        looks = (look for look in self._episode.looks if look.t > began)
        return sum(_share(look) for look in looks for seen in look.moving if seen.clear == clear)

    def approach(self, stay: Stay, clear: bool) -> float:
        """The sightings of a die as it came to this place."""
        looks = (k for k in self._episode.looks if 0 <= stay.since - k.t < _LAST_STRETCH)
        return sum(
            _share(look)
            for look in looks
            if any(s.clear == clear and apart(s, stay.die) < _NEARLY_THERE for s in look.moving)
        )


def _share(look: Glance) -> float:
    return min(look.gap, A_FRAME) / _A_SIGHTING


def _runs(looks: Sequence[Glance]) -> list[list[Glance]]:
    """The frames in which dice moved, parted at each lull."""
    runs: list[list[Glance]] = []
    for look in (look for look in looks if look.moving):
        if not runs or look.t - look.gap - runs[-1][-1].t > A_LULL:
            runs.append([])
        runs[-1].append(look)
    return runs
