"""Finds the signs against each part of an account, in what was seen. `signs` says what they are."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vision.infer.episode import TOO_QUICK, Episode, Stay, apart
from vision.infer.movement import A_FRAME, A_LULL, A_SLIDE, TOGETHER, Movement
from vision.infer.reports import Deed, Missed, Moved, PutDown, Reread, Struck, Thrown, Uncovered
from vision.infer.signs import Signs, together
from vision.read.reading import Doubt

Way = type[Thrown] | type[Uncovered] | type[Missed] | None  # in which dice were thrown, if any

# Sightings to expect.
_OF_EACH_DIE = 3.0  # that is thrown or knocked, and of the throw itself
_OF_A_DRAG = 0.5  # for each die that a hand has just had hold of
_PLAIN = 12.0  # more than these say nothing new
# Seconds.
_LONGEST_THROW = 2.0
_TO_FETCH_A_CUP = 1.1
# Die edges.
_OVERLAPPING = 0.7  # two readings this near are of one die
_NEXT_TO = 1.5  # while one die is in view, so would another be that lay this near
_A_NUDGE = 1.5  # a die that is knocked further than this tends to tumble
_A_ROW = 2.5  # between keepers
_A_CUP = 6.0

_SLIGHT = 0.02  # no chance that comes from pixels is trusted below this


class Arrival(NamedTuple):
    """How one die came to its place."""

    signs: Signs
    deed: type[Deed | Reread | Missed] | None  # None if it is no die on the floor
    new: Stay
    old: Stay | None = None


class Evidence:
    """Of one episode, given what `accounts.Past` says of the time before it."""

    def __init__(
        self,
        episode: Episode,
        lying: Collection[int],
        held: Sequence[int],
        covered: Collection[int],
        cup: bool | None,
    ) -> None:
        self.episode, self._held, self._covered, self._cup = episode, held, covered, cup
        self.old = [stay for stay in episode.stays if stay.id in lying]
        others = (s for s in episode.stays if s.id not in lying and (s.new or s.visible))
        self.arrived = sorted((s for s in others if not self._twin(s)), key=lambda s: s.since)
        came = [stay for stay in self.arrived if stay.new]
        self.movement = Movement(episode, came)
        self._thrown_at, self.late = self.movement.thrown_at, self.movement.late
        self._kept = [stay for stay in episode.stays if stay.visible and stay not in self.late]
        missing = (s for s in (*self.old, *came) if not s.visible and s not in self.late)
        self.missing = sorted(missing, key=lambda stay: stay.seen_at)
        self._clear, self._touching = map(self.movement.sightings, (True, False))
        overlooked = came and not self.missing and all(map(self._overlooked, came))
        self._watched = 0 if overlooked else self.movement.watched
        runs = (list(run) for hand, run in groupby(episode.looks, lambda k: k.hand) if not hand)
        self._handless = [k.t for run in runs for k in run if k.t >= run[0].t + A_LULL]

    def against(self, way: Way, arrivals: Sequence[Arrival], lifted: Sequence[Stay]) -> Signs:
        """The signs against a whole account."""
        thrown = [each.new for each in arrivals if way and each.deed is way]
        lifting = [self.lifting(stay, way) for stay in lifted]
        all_flew = len(lifted) == len(thrown) == len(self.old) > 1
        if way is Thrown and all_flew and all(self._lay_there(stay, way) for stay in lifted):
            lifting = [{"jerked": 1}]
        once: dict[str, float] = {
            "put_down": any(each.deed is PutDown and each.new.new for each in arrivals),
            "turning": any(each.signs.get("turned") for each in arrivals),
        }
        taken = Counter([*self._held, *(stay.die.face for stay in lifted)])
        if thrown[1:] and not self._clear and Counter(s.die.face for s in thrown) <= taken:
            once["same_faces"] = len(thrown)
        each_die = (each.signs for each in arrivals)
        return together(*each_die, *lifting, self._throwing(way, thrown, arrivals), once)

    def ways_in(self, new: Stay, way: Way) -> Iterator[Arrival]:
        """Every way in which this die may have come."""
        if new.die.doubt == Doubt.UNCLEAR:
            yield Arrival({"no_die": new.new}, None, new)
        elif self._crowded(new):
            yield Arrival({"read_twice": new.new}, None, new)
        if new.aloft > _SLIGHT:
            yield Arrival({"on_a_hand": _surprise(new.aloft)}, None, new)
        there = {
            "faint": _surprise(1 - new.die.chances[0]),
            "on_the_floor": _surprise(1 - new.aloft),
        }
        for arrival in self._ways_to_the_floor(new, way):
            yield arrival._replace(signs=together(arrival.signs, there))

    def lifting(self, stay: Stay, way: Way) -> Signs:
        if stay.seen_at < self.episode.began and not stay.hidden:
            return {"gone_long_ago": stay.id in self._covered}
        signs = {"gone_unseen": stay.hidden, "just_set_down": stay.hidden and stay.new}
        if not self._handled(stay):
            return signs | {"vanished": 1, "never_a_die": stay.die.doubt == Doubt.UNCLEAR}
        if way and self._lay_there(stay, way):
            return signs | {"hasty": 1, "in_the_throw": stay.seen_at >= self._thrown_at}
        return signs

    def _ways_to_the_floor(self, new: Stay, way: Way) -> Iterator[Arrival]:
        if not new.new:
            yield Arrival({"there_after_all": 1}, PutDown, new)
            return
        late, unseen = new in self.late, self._free_until(new) < self._thrown_at - A_SLIDE
        early = bool(self.episode.flight_began) and new.since <= self._thrown_at
        rolled, led = (min(self.movement.approach(new, clear) / 3, 1) for clear in (True, False))
        if late and way is Thrown:
            signs = {
                "face": 1,
                "no_approach": (1 - rolled) * self._watched,
                "led_in": (1 - rolled) * led,
                "landed_early": early,
                "landed_unseen": unseen,
                "in_line": unseen and new.at_side and self._next_to_a_keeper(new),
                "taken_at_once": not new.visible,
            }
            yield Arrival(signs, Thrown, new)
        if late and way is Missed and not new.visible:
            yield Arrival({"face": 1}, Missed, new)
        if way is Uncovered and new.since >= self.movement.last - TOGETHER:
            yield Arrival(
                {"face": 1, "no_cup_there": new.sudden, "rolled_in": rolled}, Uncovered, new
            )
        by_hand = {"rolled_in": rolled}
        if late and way and not early:
            before = {"before_throwing": 1.0, "out_of_line": not self._among_keepers(new)}
            by_hand |= before if unseen else {"while_throwing": 1}
        yield Arrival(by_hand | self._put(new), PutDown, new)
        for old in self.missing:
            if old is not new and old.seen_at <= new.since:
                if self._handled(old):
                    yield Arrival(by_hand | self._slid(old, new, way), Moved, new, old)
                yield from self._struck(old, new, way, rolled)

    def _put(self, new: Stay) -> dict[str, float]:
        others = (stay for stay in self.arrived if stay is not new)
        return {
            "put_back" if new.die.face in self._held else "put_new": 1,
            "put_at_once": any(abs(stay.since - new.since) < A_LULL for stay in others),
            "put_suddenly": new.sudden,
        }

    def _slid(self, old: Stay, new: Stay, way: Way) -> dict[str, float]:
        if turned(old, new) and apart(old.die, new.die) < _OVERLAPPING:
            return {"twiddled": 1}
        held = max(self._free_until(new) - old.seen_at - A_SLIDE, 0)
        if new.at_side:
            holding = {"held_to_keep": min(held / A_LULL, 1)}
        elif new in self.late and not way and self.late[1:]:
            holding = {"raked": min(held, _LONGEST_THROW)}
        else:
            holding = {"held": min(held, 1)}
        return holding | {
            "slid": 1,
            "slid_far": apart(old.die, new.die),
            "still_covered": old.hidden,
            "turned": turned(old, new),
            "carried_off": old.seen_at < self._hand_away_at(new),
        }

    def _struck(self, old: Stay, new: Stay, way: Way, rolled: float) -> Iterator[Arrival]:
        signs = {"knocked_far": apart(old.die, new.die)}
        in_the_throw = self.episode.flight_began and new in self.late
        if old.touched and not (in_the_throw and self._lay_there(old, Thrown)):
            if not in_the_throw or (old.vacant_since or self.movement.last) < self._thrown_at:
                return
            signs["knocked_unseen"] = 1
        if not way and (old.die.doubt or new.since - old.since < TOGETHER):
            yield Arrival(signs | {"fell_flat": 1}, Reread, new, old)
        if turned(old, new):
            signs["knocked_over"] = 1
        else:
            signs["skated"] = max(apart(old.die, new.die) - _A_NUDGE, 0)
        unmoved = min(max(apart(old.die, new.die) - _A_NUDGE, 0), 1) * (1 - rolled) * self._watched
        yield Arrival(signs | {"knocked": 1, "no_approach": unmoved}, Struck, new, old)

    def _throwing(self, way: Way, thrown: Sequence[Stay], arrivals: Sequence[Arrival]) -> Signs:
        late = [each for each in arrivals if each.new in self.late and each.deed]
        knocked = sum(each.deed in (Struck, Reread) for each in late)
        most = self.episode.most_dice
        if way is None or way is Uncovered:
            hand = any(look.hand for look in self.episode.looks if look.t > self._thrown_at)
            strays = sum(apart(stay.die, thrown[0].die) > _A_CUP for stay in thrown)
            dragged = sum(stay.touched for stay in self.missing)
            flight = max(self._clear - _OF_EACH_DIE * knocked - _OF_A_DRAG * dragged, 0)
            return {
                "false_flight": min(flight, _PLAIN),
                "glimpse_ignored": bool(self.episode.glimpse) and flight >= _OF_EACH_DIE,
                "long_flight": math.log1p(max(flight - _PLAIN, 0)),
                "dropped_in": max(sum(e.new.sudden for e in late if not e.old) - 1, 0),
                "knocked_by_nothing": hand and any(each.deed is Struck for each in late),
                "no_cup_there": strays + (bool(way) and not hand),
                "first_cup": bool(way) and self._cup is None,
                "switch_to_a_cup": bool(way) and self._cup is False,
            }
        expected = _OF_EACH_DIE * (1 + max(len(thrown), 1))
        unseen = {
            "unseen_flight": self._watched * max(1 - self._clear / expected, 0),
            "never_clear": self._watched * (not self._clear),
            "never_seen": self._watched * (not self._clear and not self._touching),
        }
        glimpsed = bool(self.episode.glimpse)
        if way is Missed:
            all_read = len(thrown) >= max(most, 1) and not glimpsed
            return unseen | {
                "snatched": 1,
                "all_read": all_read,
                "none_landed": not (thrown or glimpsed),
            }
        fewer = max(most - len(thrown) - knocked, 0)
        return unseen | {"throw": 1, "glimpsed": glimpsed, "fewer_landed": fewer}

    def _overlooked(self, new: Stay) -> bool:
        """Whether the die came with the last episode's throw, and was read only just after it."""
        began, hand = self.episode.began, any(look.hand for look in self.episode.looks)
        just_after = new.since < began + TOGETHER
        return not hand and just_after and began - _LONGEST_THROW < new.bare_at < began

    def _twin(self, stay: Stay) -> bool:
        """Whether this is a second reading of another die."""
        older = (s for s in self.episode.stays if s.visible and s.id < stay.id and not s.die.doubt)
        return stay.visible and any(apart(s.die, stay.die) < _OVERLAPPING for s in older)

    def _crowded(self, stay: Stay) -> bool:
        """Whether it lies closer to another die than dice can."""
        others = (s for s in self.episode.stays if s.visible and s is not stay)
        return stay.visible and any(apart(s.die, stay.die) < 0.95 for s in others)

    def _next_to_a_keeper(self, new: Stay) -> bool:
        return any(apart(other.die, new.die) < _A_ROW for other in self._kept)

    def _among_keepers(self, new: Stay) -> bool:
        first = new.at_side and not any(other.at_side for other in self._kept)
        return first or self._next_to_a_keeper(new)

    def _free_until(self, new: Stay) -> float:
        """When the die had plainly not yet come, as its place was bare or another flew over it."""
        near = (old for old in self.missing if apart(old.die, new.die) < _NEXT_TO)
        beside = (old.seen_at for old in near if old.seen_at < new.since)
        flying = ((k.t, seen) for k in self.episode.looks for seen in k.moving if seen.clear)
        crossed = (t for t, seen in flying if t < new.since and 0.5 < apart(seen, new.die) < 1)
        return max([new.bare_at, self._hand_away_at(new), *beside, *crossed])

    def _hand_away_at(self, new: Stay) -> float:
        return max((t for t in self._handless if t < new.since - A_LULL), default=0)

    def _lay_there(self, stay: Stay, way: Way) -> bool:
        """Whether the die was still in its place too late to have been picked up for the throw."""
        needed = _TO_FETCH_A_CUP if way is Uncovered else TOO_QUICK
        next_look = next((k.t for k in self.episode.looks if k.t > self._thrown_at), 0)
        return stay.seen_at >= max(self._thrown_at, next_look - A_FRAME / 2) - needed

    def _handled(self, stay: Stay) -> bool:
        """A hand may also have come and gone between frames."""
        until = stay.vacant_since or self.movement.last
        return stay.handled or self.movement.unwatched(stay.seen_at, until) > TOO_QUICK


def turned(old: Stay, new: Stay) -> bool:
    return old.die.face != new.die.face and not old.die.doubt


def _surprise(chance: float) -> float:
    return -math.log(max(chance, _SLIGHT))
