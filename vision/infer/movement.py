"""What an episode's frames show of its last movement: when it was, how plainly, and whose arm."""

import math
from collections.abc import Sequence

from vision.infer.episode import FIRST_TO_LAND, SAME_PLACE, Episode, Glance, Stay, apart
from vision.infer.reports import Side

# Seconds.
A_FRAME = 0.07  # a longer gap may hide something
A_LULL = 0.3  # between two movements; also between two dice that are set down
A_SLIDE = 0.6  # from one side of the tray to the other
TOGETHER = 0.8  # within which a cup uncovers its dice, or a die may rock and fall flat
_A_FLIGHT = 0.7
_A_SIGHTING = 1 / 15  # a die that is seen on its way for this long, clear of the hand, counts 1

# What else counts as a sighting.
_BY_THE_HAND = 0.5  # a die that touches the hand's outline
_ARRIVING = 0.5  # one that is clear, but already where it stops
# How many to expect of each die that a hand has just had hold of.
_OF_A_DRAG = 1.5
_OF_A_DRAG_CLEAR = 0.5

_ONE_SIDE = 0.9  # the length of the mean of the arm's directions, if they agree


class Movement:
    """If anything was thrown, it was at `thrown_at`, and is among the `late` dice."""

    def __init__(self, episode: Episode, came: Sequence[Stay]) -> None:
        self._episode, self._runs = episode, _runs(episode.looks)
        self.last = max([s.since for s in came] or [k.t for k in episode.looks if k.moving] or [0])
        plain = [run[0] for run in self._runs if sum(s.clear for k in run for s in k.moving) > 1]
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

    def sightings(self, missing: Sequence[Stay]) -> tuple[float, bool]:
        """Those of the movement, less what dragged dice give; and whether there were none."""
        under_way = [run[0].t for run in self._runs if run[-1].t > self.thrown_at - A_LULL]
        began = min([self.thrown_at, *under_way]) - A_SLIDE
        lying = [stay.die for stay in self._episode.stays if stay.visible]
        clear = touching = 0.0
        for look in (look for look in self._episode.looks if look.t > began):
            share = min(look.gap / _A_SIGHTING, 1)
            for seen in look.moving:
                passing = all(apart(seen, die) > SAME_PLACE for die in lying)
                if seen.clear:
                    clear += share * (1 if passing else _ARRIVING)
                elif passing:
                    touching += share * _BY_THE_HAND
        dragged = sum(stay.touched and stay.seen_at > began for stay in missing)
        count = max(clear - _OF_A_DRAG_CLEAR * dragged, 0)
        return count + max(touching - _OF_A_DRAG * dragged, 0), not (clear or touching)


def _runs(looks: Sequence[Glance]) -> list[list[Glance]]:
    """The frames in which dice moved, parted at each lull."""
    runs: list[list[Glance]] = []
    for look in (look for look in looks if look.moving):
        if not runs or look.t - look.gap - runs[-1][-1].t > A_LULL:
            runs.append([])
        runs[-1].append(look)
    return runs
