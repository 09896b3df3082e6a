"""The accounts that can be given of an episode, the cheapest first.

Each die that has arrived was thrown, uncovered or put down, or is an old die that was slid or
struck. An old die that is gone, and is none of those, was lifted. An account chooses for every die.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from vision.infer.episode import Episode, Observation, Stay
from vision.infer.evidence import Arrival, Evidence, Way, turned
from vision.infer.reports import (
    Deed,
    Dice,
    Found,
    Lifted,
    Missed,
    Moved,
    PutDown,
    Report,
    Reread,
    Settled,
    Struck,
    Thrown,
    Tracked,
    Uncovered,
)
from vision.infer.signs import WEIGHTS, Signs, Weights, cost, together

_WAYS: tuple[Way, ...] = (None, Thrown, Uncovered, Missed)
_CLOSE = 3.0  # accounts whose costs differ by less than this cannot be told apart
_SPREAD = 12.0  # no account that is dearer by this can matter, whatever the rules say
_MOST = 40  # accounts, and drafts of them


@dataclass(frozen=True)
class Past:
    """What was made of the episodes so far."""

    ids: Mapping[int, int] = field(default_factory=dict)  # of the die that lies in each stay
    held: Dice = ()  # lifted since the last throw, in order
    covered: frozenset[int] = frozenset()  # stays that were taken to lie under the hand at it
    cup: bool | None = None  # that throw was uncovered; None if that says nothing of the next
    unfinished: Episode | None = None  # it ended at what was no throw, with a hand still at work
    charged: Signs = field(default_factory=dict)  # for that, until it is explained anew

    def named(self, report: Found | Settled) -> tuple[Found | Settled, "Past"]:
        """With the dice's own ids in place of their stays'."""
        ids = {one.id: self.ids.get(one.id, one.id) for one in report.dice}
        past = replace(self, ids={key: die for key, die in ids.items() if key in self.ids})
        if isinstance(report, Found):  # another tracker may have numbered the stays afresh
            ids = ids if len({*ids.values()}) == len(ids) else {key: key for key in ids}
            past = Past(ids)
        return replace(report, dice=tuple(replace(d, id=ids[d.id]) for d in report.dice)), past


@dataclass(frozen=True)
class Account:
    cost: float
    signs: Signs
    deeds: tuple[Deed | Reread | Missed, ...]  # in order; any throw is the last
    past: Past  # for the next episode, if this account is true
    rolled: tuple[int, ...] = ()  # the faces that its throw brought, or knocked dice over to

    @property
    def throw(self) -> Thrown | Uncovered | Missed | None:
        last = self.deeds[-1] if self.deeds else None
        return last if isinstance(last, Thrown | Uncovered | Missed) else None


class _Draft(NamedTuple):
    cost: float
    signs: Signs
    way: Way
    arrivals: Sequence[Arrival]
    lifted: Sequence[Stay]


def explain(episode: Episode, past: Past, weights: Weights = WEIGHTS) -> list[Account]:
    if past.unfinished:
        episode = past.unfinished.then(episode)
    held = [one.die.face for one in past.held]
    evidence = Evidence(episode, past.ids, held, past.covered, past.cup)
    drafts = [
        _Draft(cost(signs, weights), signs, way, arrivals, lifted)
        for way in _WAYS
        for arrivals in _arrivals(evidence, way, weights)
        if way in (None, Missed) or any(each.deed is way for each in arrivals)
        for lifted in _liftings(evidence, way, arrivals)
        for signs in [evidence.against(way, arrivals, lifted)]
    ]
    drafts.sort(key=lambda draft: draft.cost)
    cheap = (draft for draft in drafts[:_MOST] if draft.cost < drafts[0].cost + _SPREAD)
    return [_account(evidence, past, draft, weights) for draft in cheap]


class Narrator:
    """Takes the cheapest account of each episode, for a program with no rules to try them by."""

    def __init__(self) -> None:
        self._past = Past()

    def tell(self, seen: Observation) -> list[Report]:
        """A deed is `sure` if every close account has it too."""
        if isinstance(seen, Found | Settled):
            seen, self._past = self._past.named(seen)
        if not isinstance(seen, Episode):
            return [seen]
        best, *others = explain(seen, self._past)
        self._past, close = best.past, (a for a in others if a.cost < best.cost + _CLOSE)
        gists = [[_gist(deed, account) for deed in account.deeds] for account in close]
        return [
            deed
            if isinstance(deed, Reread | Missed) or all(_gist(deed, best) in each for each in gists)
            else replace(deed, sure=False)
            for deed in best.deeds
        ]


def _gist(deed: Deed | Reread | Missed, account: Account) -> object:
    if isinstance(deed, Thrown | Uncovered | Missed):
        return isinstance(deed, Missed), account.rolled
    return type(deed), sorted(one.die.face for one in deed.dice)


def _arrivals(evidence: Evidence, way: Way, weights: Weights) -> list[tuple[Arrival, ...]]:
    """A way in for each new die. Of choices that use the same dice alike, the cheapest is kept."""
    saved = {old: cost(evidence.lifting(old, way), weights) for old in evidence.missing}
    choices: list[tuple[float, tuple[Arrival, ...]]] = [(0.0, ())]
    for new in evidence.arrived:
        longer = [
            (so_far + price, (*chosen, arrival))
            for arrival in evidence.ways_in(new, way)
            for price in [cost(arrival.signs, weights) - (saved[arrival.old] if arrival.old else 0)]
            for so_far, chosen in choices
            if not arrival.old or all(arrival.old is not other.old for other in chosen)
        ]
        longer.sort(key=lambda each: each[0])
        best: dict[frozenset[object], tuple[float, tuple[Arrival, ...]]] = {}
        for so_far, chosen in longer:
            if len(best) == _MOST or so_far > longer[0][0] + _SPREAD:
                break
            uses = frozenset(a.old.id if a.old else (a.new.id, a.deed) for a in chosen)
            best.setdefault(uses, (so_far, chosen))
        choices = list(best.values())
    return [chosen for _, chosen in choices]


def _liftings(evidence: Evidence, way: Way, arrivals: Sequence[Arrival]) -> Iterator[list[Stay]]:
    """Whether a hidden die is gone matters only at a throw. Until then it is left where it was."""
    gone = {each.old or each.new for each in arrivals if each.old or not each.deed}
    left = [stay for stay in evidence.missing if stay not in gone]
    hidden = [stay for stay in left if stay.hidden and way][:6]
    for count in range(len(hidden) + 1):
        for taken in itertools.combinations(hidden, count):
            yield [stay for stay in left if not stay.hidden or stay in taken]


def _account(evidence: Evidence, past: Past, draft: _Draft, weights: Weights) -> Account:
    """Words a draft as deeds. A die that was moved or put back keeps its id."""
    episode, (_, signs, way, arrivals, lifted) = evidence.episode, draft
    signs = together(signs, {name: -amount for name, amount in past.charged.items()})
    price = cost(signs, weights)
    if not way and episode.flight_began and evidence.movement.hand_at_work:
        return Account(price, signs, (), replace(past, unfinished=episode, charged=draft.signs))
    ids, held = dict(past.ids), list(past.held)
    for _, deed, new, old in arrivals:
        alike = [one for one in held if deed is PutDown and one.die.face == new.die.face]
        if alike:
            held.remove(alike[-1])
        if deed:
            ids[new.id] = ids.get(old.id, old.id) if old else alike[-1].id if alike else new.id

    def dice(deed: object, also: Sequence[Stay] = ()) -> Dice:
        stays = [*(each.new for each in arrivals if each.deed is deed), *also]
        return tuple(Tracked(ids.get(s.id, s.id), s.die, s.in_strip) for s in stays)

    handling: list[Reread | Moved | PutDown | Lifted | Struck] = [
        Reread(dice(Reread, [stay for stay in evidence.old if stay.clearer])),
        Moved(dice(Moved, [stay for stay in evidence.old if stay.crept and stay.visible])),
        PutDown(dice(PutDown)),
        Lifted(dice(Lifted, lifted)),
        Struck(dice(Struck)),
    ]
    deeds: list[Deed | Reread | Missed] = [deed for deed in handling if deed.dice]
    gone = {stay.id for stay in lifted} | {each.old.id for each in arrivals if each.old}
    lying = {s.id: ids[s.id] for s in episode.stays if s.id in ids and s.id not in gone}
    if not way:
        after = Past(lying, (*held, *dice(Lifted, lifted)), past.covered, past.cup)
        return Account(price, signs, tuple(deeds), after)
    most, movement = episode.most_dice, evidence.movement
    if way is Thrown:
        whole = len(evidence.late) >= most and not episode.glimpse
        deeds.append(Thrown(dice(way), whole, movement.arm, movement.ago))
    elif way is Uncovered:
        deeds.append(Uncovered(dice(way), True, movement.arm, movement.ago))
    else:
        faces = sorted([*episode.glimpse, *(one.die.face for one in dice(way))])
        deeds.append(Missed(tuple(faces) if len(faces) >= most else ()))
        lying = {key: die for key, die in lying.items() if die not in {d.id for d in dice(way)}}
    knocked = (a for a in arrivals if a.old and a.deed is Struck and turned(a.old, a.new))
    rolled = sorted(a.new.die.face for a in (*knocked, *(a for a in arrivals if a.deed is way)))
    # With no flight, and no floor seen bare just before, it may have been a quick cup.
    by_hand = movement.sightings(clear=True) > 2 or any(stay.sudden for stay in evidence.late)
    cup = True if way is Uncovered else False if by_hand else None
    covered = frozenset(stay.id for stay in evidence.missing if stay.id in lying)
    return Account(price, signs, tuple(deeds), Past(lying, (), covered, cup), tuple(rolled))
