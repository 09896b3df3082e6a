"""Prices each part of an account against what was seen, by the table in `costs`."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vision.infer import costs
from vision.infer.episode import FIRST_TO_LAND, SAME_PLACE, TOO_QUICK, Episode, Glance, Stay, apart
from vision.infer.reports import Deed, Missed, Moved, PutDown, Reread, Struck, Thrown, Uncovered
from vision.read.reading import Doubt

Way = type[Thrown] | type[Uncovered] | type[Missed] | None  # in which dice were thrown, if any


class Step(NamedTuple):
    """How one die came to its place."""

    cost: float
    deed: type[Deed | Reread | Missed] | None  # None if it is no die
    new: Stay
    old: Stay | None = None


class Pricing:
    """Of one episode, given the stays that held dice, the faces in hand, and any cup in use."""

    def __init__(
        self, episode: Episode, lying: Collection[int], held: Sequence[int], cup: bool | None
    ) -> None:
        self.episode, self._held, self._cup = episode, held, cup
        self.old = [stay for stay in episode.stays if stay.id in lying]
        others = (s for s in episode.stays if s.id not in lying and (s.new or s.visible))
        self.arrived = sorted((s for s in others if not self._twin(s)), key=lambda s: s.since)
        came = [stay for stay in self.arrived if stay.new]
        self._last = max([s.since for s in came] or [k.t for k in episode.looks if k.moving] or [0])
        # If anything was thrown, it was at this time, and is among these dice.
        self._movements = _movements(episode.looks)
        plain = [m[0] for m in self._movements if sum(s.clear for k in m for s in k.moving) > 1]
        self._thrown_at = episode.flight_began or self._last - costs.TOGETHER
        if episode.flight_began and plain and plain[0].t > self._thrown_at:
            self._thrown_at = max(self._thrown_at, plain[0].t - plain[0].gap)
        self.late = [stay for stay in came if stay.since > self._thrown_at - FIRST_TO_LAND]
        if self.late and not episode.flight_began:
            self._thrown_at = self.late[0].since - FIRST_TO_LAND
        self._kept = [stay for stay in episode.stays if stay.visible and stay not in self.late]
        missing = (s for s in (*self.old, *came) if not s.visible and s not in self.late)
        self.missing = sorted(missing, key=lambda stay: stay.seen_at)
        self._sightings, self._never_seen = self._count_sightings()
        unwatched = self._unwatched(self._thrown_at - FIRST_TO_LAND, self._last + costs.A_FRAME)
        self._watched = max(1 - unwatched / costs.A_FLIGHT, 0)  # the share of a flight
        if came and not self.missing and all(map(self._overlooked, came)):
            self._watched = 0
        runs = (list(run) for hand, run in groupby(episode.looks, lambda k: k.hand) if not hand)
        self._handless = [k.t for run in runs for k in run if k.t >= run[0].t + costs.A_LULL]

    def cost(self, way: Way, steps: Sequence[Step], lifted: Sequence[Stay]) -> float:
        thrown = [step.new for step in steps if way and step.deed is way]
        lifting = sum(self.lifting(stay, way) for stay in lifted)
        all_flew = len(lifted) == len(thrown) == len(self.old) > 1
        if way is Thrown and all_flew and all(self._lay_there(stay, way) for stay in lifted):
            lifting = min(lifting, costs.JERKED)
        cost = sum(step.cost for step in steps) + self._throwing(way, thrown, steps) + lifting
        cost += costs.PUT_DOWN * any(step.deed is PutDown and step.new.new for step in steps)
        slid = ((step.old, step.new) for step in steps if step.old and step.deed is Moved)
        return cost + costs.TURNED * any(turned(old, new) for old, new in slid)

    def steps(self, new: Stay, way: Way) -> Iterator[Step]:
        """Every way in which this die may have come."""
        if new.die.doubt == Doubt.UNCLEAR:
            yield Step(costs.NO_DIE * new.new, None, new)
        if not new.new:
            yield Step(costs.THERE_AFTER_ALL, PutDown, new)
            return
        late, unseen = new in self.late, self._free_until(new) < self._thrown_at - costs.A_SLIDE
        early = bool(self.episode.flight_began) and new.since <= self._thrown_at
        if late and way is Thrown:
            cost = costs.LANDED_EARLY * early + costs.LANDED_UNSEEN * unseen
            cost += costs.IN_LINE * (unseen and new.at_side and self._next_to_a_keeper(new))
            cost += costs.TAKEN_AT_ONCE * (not new.visible)
            yield Step(costs.FACE + cost, Thrown, new)
        if late and way is Missed and not new.visible:
            yield Step(costs.FACE, Missed, new)
        if way is Uncovered and new.since >= self._last - costs.TOGETHER:
            yield Step(costs.FACE + costs.NO_CUP_THERE * new.sudden, Uncovered, new)
        by_hand = costs.WHILE_THROWING if late and way and not early else 0
        if by_hand and unseen:
            by_hand = costs.BEFORE_THROWING + costs.OUT_OF_LINE * (not self._among_keepers(new))
        yield Step(by_hand + self._put(new), PutDown, new)
        for old in self.missing:
            if old is not new and old.seen_at <= new.since:
                steps = [*self._slid(old, new, way, by_hand), *self._struck(old, new, way)]
                yield from sorted(steps, key=lambda step: step.cost)[:1]

    def lifting(self, stay: Stay, way: Way) -> float:
        if stay.seen_at < self.episode.began and not stay.hidden:
            return costs.GONE_LONG_AGO
        cost = (costs.GONE_UNSEEN + costs.JUST_SET_DOWN * stay.new) * stay.hidden
        if not self._handled(stay):
            return cost + costs.VANISHED + costs.NEVER_A_DIE * (stay.die.doubt == Doubt.UNCLEAR)
        if way and self._lay_there(stay, way):
            return cost + costs.HASTY + costs.IN_THE_THROW * (stay.seen_at >= self._thrown_at)
        return cost

    def _put(self, new: Stay) -> float:
        cost = costs.PUT_BACK if new.die.face in self._held else costs.PUT_NEW
        at_once = any(abs(s.since - new.since) < costs.A_LULL for s in self.arrived if s is not new)
        return cost + costs.PUT_AT_ONCE * at_once + costs.PUT_SUDDENLY * new.sudden

    def _slid(self, old: Stay, new: Stay, way: Way, cost: float) -> Iterator[Step]:
        if self._handled(old):
            held = costs.HELD * max(self._free_until(new) - old.seen_at - costs.A_SLIDE, 0)
            held *= costs.RAKED if new in self.late and not way and self.late[1:] else 1
            cost += min(held, costs.HELD_TO_KEEP if new.at_side else costs.HELD_AT_MOST)
            cost += costs.STILL_COVERED * old.hidden + costs.FACE * turned(old, new)
            cost += costs.CARRIED_OFF * (old.seen_at < self._hand_away_at(new))
            yield Step(cost + apart(old.die, new.die) / 100, Moved, new, old)  # the nearer of two

    def _struck(self, old: Stay, new: Stay, way: Way) -> Iterator[Step]:
        cost = costs.KNOCKED_FAR * apart(old.die, new.die)
        in_the_throw = self.episode.flight_began and new in self.late
        if old.touched and not (in_the_throw and self._lay_there(old, Thrown)):
            if not in_the_throw or (old.vacant_since or self._last) < self._thrown_at:
                return
            cost += costs.KNOCKED_UNSEEN
        if not way and (old.die.doubt or new.since - old.since < costs.TOGETHER):
            yield Step(cost + costs.FELL_FLAT, Reread, new, old)
        yield Step(cost + costs.KNOCKED + costs.KNOCKED_OVER * turned(old, new), Struck, new, old)

    def _throwing(self, way: Way, thrown: Sequence[Stay], steps: Sequence[Step]) -> float:
        late, most = [step for step in steps if step.new in self.late], self.episode.most_dice
        knocked = sum(step.deed in (Struck, Reread) for step in late)
        dropped_in = max(sum(step.new.sudden for step in late if not step.old) - 1, 0)
        sightings = self._sightings + costs.DROPPED_IN * dropped_in
        if way is None or way is Uncovered:
            cost = costs.FALSE_FLIGHT * max(sightings - costs.OF_A_KNOCK * knocked, 0)
            strays = sum(apart(stay.die, thrown[0].die) > costs.A_CUP for stay in thrown)
            hand = any(look.hand for look in self.episode.looks if look.t > self._thrown_at)
            cost += costs.KNOCKED_BY_NOTHING * (hand and any(s.deed is Struck for s in late))
            strays += bool(way) and not hand
            if way and not self._cup:
                cost += costs.FIRST_CUP if self._cup is None else costs.SWITCH_TO_A_CUP
            return cost + costs.NO_CUP_THERE * strays
        if way is Thrown:
            cost = costs.THROW + costs.SNATCHED * bool(self.episode.glimpse)
            cost += costs.FEWER_LANDED * max(most - len(thrown) - knocked, 0)
        else:
            all_read = len(thrown) >= max(most, 1) and not self.episode.glimpse
            cost = costs.SNATCHED + costs.ALL_READ * all_read
        expected = (costs.OF_A_THROW + costs.OF_EACH_DIE * len(thrown)) * self._watched
        cost += costs.NEVER_SEEN * self._watched * (self._never_seen and not dropped_in)
        return cost + costs.UNSEEN_FLIGHT * max(expected - sightings, 0)

    def _count_sightings(self) -> tuple[float, bool]:
        """Those of the last movement, less what dragged dice give; and whether there were none."""
        under_way = [m[0].t for m in self._movements if m[-1].t > self._thrown_at - costs.A_LULL]
        began = min([self._thrown_at, *under_way]) - costs.A_SLIDE
        lying = [stay.die for stay in self.episode.stays if stay.visible]
        moving = [seen for look in self.episode.looks if look.t > began for seen in look.moving]
        passing = [seen for seen in moving if all(apart(seen, die) > SAME_PLACE for die in lying)]
        clear = sum(1 if seen in passing else costs.ARRIVING for seen in moving if seen.clear)
        touching = costs.BY_THE_HAND * sum(not seen.clear for seen in passing)
        dragged = sum(stay.touched and stay.seen_at > began for stay in self.missing)
        count = max(clear - costs.OF_A_DRAG_CLEAR * dragged, 0)
        return count + max(touching - costs.OF_A_DRAG * dragged, 0), not (clear or touching)

    def _overlooked(self, new: Stay) -> bool:
        """Whether the die came with the last episode's throw, and was read only just after it."""
        began, hand = self.episode.began, any(look.hand for look in self.episode.looks)
        just_after = new.since < began + costs.TOGETHER
        return not hand and just_after and began - costs.LONGEST_THROW < new.bare_at < began

    def _twin(self, stay: Stay) -> bool:
        """Whether this is a second reading of another die."""
        older = (s for s in self.episode.stays if s.visible and s.id < stay.id and not s.die.doubt)
        return stay.visible and any(apart(s.die, stay.die) < costs.OVERLAPPING for s in older)

    def _next_to_a_keeper(self, new: Stay) -> bool:
        return any(apart(other.die, new.die) < costs.A_ROW for other in self._kept)

    def _among_keepers(self, new: Stay) -> bool:
        first = new.at_side and not any(other.at_side for other in self._kept)
        return first or self._next_to_a_keeper(new)

    def _free_until(self, new: Stay) -> float:
        """When the die had plainly not yet come, as its place was bare or another flew over it."""
        near = (old for old in self.missing if apart(old.die, new.die) < costs.NEXT_TO)
        beside = (old.seen_at for old in near if old.seen_at < new.since)
        flying = ((k.t, seen) for k in self.episode.looks for seen in k.moving if seen.clear)
        crossed = (t for t, seen in flying if t < new.since and 0.5 < apart(seen, new.die) < 1)
        return max([new.bare_at, self._hand_away_at(new), *beside, *crossed])

    def _hand_away_at(self, new: Stay) -> float:
        return max((t for t in self._handless if t < new.since - costs.A_LULL), default=0)

    def _lay_there(self, stay: Stay, way: Way) -> bool:
        """Whether the die was still in its place too late to have been picked up for the throw."""
        needed = costs.TO_FETCH_A_CUP if way is Uncovered else TOO_QUICK
        next_look = next((k.t for k in self.episode.looks if k.t > self._thrown_at), 0)
        return stay.seen_at >= max(self._thrown_at, next_look - costs.A_FRAME) - needed

    def _handled(self, stay: Stay) -> bool:
        """A hand may also have come and gone between frames."""
        unwatched = self._unwatched(stay.seen_at, stay.vacant_since or self._last)
        return stay.handled or unwatched > TOO_QUICK

    def _unwatched(self, start: float, end: float) -> float:
        """The seconds between these times for which frames are missing."""
        gaps = (k.gap for k in self.episode.looks if k.t > start and k.t - k.gap < end)
        return sum(max(gap - costs.A_FRAME, 0) for gap in gaps)


def _movements(looks: Sequence[Glance]) -> list[list[Glance]]:
    """The frames in which dice moved, parted at each lull."""
    runs: list[list[Glance]] = []
    for look in (look for look in looks if look.moving):
        if not runs or look.t - look.gap - runs[-1][-1].t > costs.A_LULL:
            runs.append([])
        runs[-1].append(look)
    return runs


def turned(old: Stay, new: Stay) -> bool:
    return old.die.face != new.die.face and not old.die.doubt
