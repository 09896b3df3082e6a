"""The accounts that can be given of an episode, the cheapest first.

Each die that has arrived was thrown, uncovered or put down, or is an old die that was slid or
struck. An old die that is gone, and is none of those, was lifted. An account chooses for every die.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from vision.infer import costs
from vision.infer.episode import Episode, Observation, Stay
from vision.infer.pricing import Pricing, Step, Way, turned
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

_WAYS: tuple[Way, ...] = (None, Thrown, Uncovered, Missed)
_SPREAD = costs.CLOSE + costs.AGAINST_THE_RULES  # no dearer account can matter
_MOST = 40  # accounts, and drafts of them


@dataclass(frozen=True)
class Past:
    """What was made of the episodes so far."""

    ids: Mapping[int, int] = field(default_factory=dict)  # of the die that lies in each stay
    held: Dice = ()  # lifted since the last throw, in order
    cup: bool | None = None  # that throw was uncovered; None if that says nothing of the next
    unfinished: Episode | None = None  # it ended at what was no throw, with a hand still at work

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
    deeds: tuple[Deed | Reread | Missed, ...]  # in order; any throw is the last
    past: Past  # for the next episode, if this account is true
    rolled: tuple[int, ...] = ()  # the faces that its throw brought, or knocked dice over to

    @property
    def throw(self) -> Thrown | Uncovered | Missed | None:
        last = self.deeds[-1] if self.deeds else None
        return last if isinstance(last, Thrown | Uncovered | Missed) else None


def explain(episode: Episode, past: Past) -> list[Account]:
    if past.unfinished:
        episode = past.unfinished.then(episode)
    pricing = Pricing(episode, past.ids, [one.die.face for one in past.held], past.cup)
    priced = [
        (pricing.cost(way, steps, lifted), way, steps, lifted)
        for way in _WAYS
        for steps in _drafts(pricing, way)
        if way in (None, Missed) or any(step.deed is way for step in steps)
        for lifted in _liftings(pricing, way, steps)
    ]
    priced.sort(key=lambda each: each[0])
    cheap = (each for each in priced[:_MOST] if each[0] < priced[0][0] + _SPREAD)
    return [_account(pricing, past, *each) for each in cheap]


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
        self._past, close = best.past, (a for a in others if a.cost < best.cost + costs.CLOSE)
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


def _drafts(pricing: Pricing, way: Way) -> list[tuple[Step, ...]]:
    """A step for each arrival. Of drafts that use the same dice alike, the cheapest is kept."""
    drafts: list[tuple[float, tuple[Step, ...]]] = [(0.0, ())]
    for new in pricing.arrived:
        longer = [
            (cost + step.cost - saved, (*draft, step))
            for step in pricing.steps(new, way)
            for saved in [pricing.lifting(step.old, way) if step.old else 0]
            for cost, draft in drafts
            if not step.old or all(step.old is not other.old for other in draft)
        ]
        longer.sort(key=lambda each: each[0])
        best: dict[frozenset[object], tuple[float, tuple[Step, ...]]] = {}
        for cost, draft in longer:
            if len(best) == _MOST or cost > longer[0][0] + _SPREAD:
                break
            uses = frozenset(s.old.id if s.old else (s.new.id, s.deed) for s in draft)
            best.setdefault(uses, (cost, draft))
        drafts = list(best.values())
    return [draft for _, draft in drafts]


def _liftings(pricing: Pricing, way: Way, steps: Sequence[Step]) -> Iterator[list[Stay]]:
    """Whether a hidden die is gone matters only at a throw. Until then it is left where it was."""
    moved_on = {step.old.id for step in steps if step.old}
    left = [stay for stay in pricing.missing if stay.id not in moved_on]
    hidden = [stay for stay in left if stay.hidden and way][:6]
    for count in range(len(hidden) + 1):
        for gone in itertools.combinations(hidden, count):
            yield [stay for stay in left if not stay.hidden or stay in gone]


def _account(
    pricing: Pricing, past: Past, cost: float, way: Way, steps: Sequence[Step], lifted: list[Stay]
) -> Account:
    """Words the steps as deeds. A die that was moved or put back keeps its id."""
    if not way and pricing.episode.flight_began and pricing.episode.looks[-1].hand:
        return Account(cost, (), replace(past, unfinished=pricing.episode))
    ids, held = dict(past.ids), list(past.held)
    for _, deed, new, old in steps:
        alike = [one for one in held if deed is PutDown and one.die.face == new.die.face]
        if alike:
            held.remove(alike[-1])
        if deed:
            ids[new.id] = ids.get(old.id, old.id) if old else alike[-1].id if alike else new.id

    def dice(deed: object, also: Sequence[Stay] = ()) -> Dice:
        stays = [*(step.new for step in steps if step.deed is deed), *also]
        return tuple(Tracked(ids.get(s.id, s.id), s.die, s.in_strip) for s in stays)

    handling: list[Reread | Moved | PutDown | Lifted | Struck] = [
        Reread(dice(Reread, [stay for stay in pricing.old if stay.clearer])),
        Moved(dice(Moved, [stay for stay in pricing.old if stay.crept and stay.visible])),
        PutDown(dice(PutDown)),
        Lifted(dice(Lifted, lifted)),
        Struck(dice(Struck)),
    ]
    deeds: list[Deed | Reread | Missed] = [deed for deed in handling if deed.dice]
    gone = {stay.id for stay in lifted} | {step.old.id for step in steps if step.old}
    lying = {s.id: ids[s.id] for s in pricing.episode.stays if s.id in ids and s.id not in gone}
    if not way:
        return Account(cost, tuple(deeds), Past(lying, (*held, *dice(Lifted, lifted)), past.cup))
    most, glimpse = pricing.episode.most_dice, pricing.episode.glimpse
    if way is Thrown:
        hidden = tuple(lying[stay.id] for stay in pricing.missing if stay.id in lying)
        deeds.append(Thrown(dice(way), len(pricing.late) >= most and not glimpse, hidden))
    elif way is Uncovered:
        deeds.append(Uncovered(dice(way)))
    else:
        faces = sorted([*glimpse, *(one.die.face for one in dice(way))])
        deeds.append(Missed(tuple(faces) if len(faces) >= most else ()))
        lying = {key: die for key, die in lying.items() if die not in {d.id for d in dice(way)}}
    knocked = (s for s in steps if s.old and s.deed is Struck and turned(s.old, s.new))
    rolled = sorted(s.new.die.face for s in (*knocked, *(s for s in steps if s.deed is way)))
    by_hand = any(stay.sudden for stay in pricing.late)  # else it may have been a quick cup
    cup = True if way is Uncovered else False if by_hand else None
    return Account(cost, tuple(deeds), Past(lying, (), cup), tuple(rolled))
