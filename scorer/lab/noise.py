"""Episodes without pixels: the truth about some play, as a faulty tracker would have seen it."""

import itertools
import random
from dataclasses import replace

from vision.infer import reports
from vision.infer.episode import Episode, Glance, Observation, Sighting, Stay
from vision.infer.reports import Report, Tracked
from vision.read.reading import Die, Doubt

_FRAME = 1 / 15
_FLIGHT = 0.6  # seconds
_A_DEED = 0.3


class NoisyTracker:
    """Each fault has the chance `noise` at each throw, or for each die that is slid.

    The flight is hardly seen. A die is unclear, with any face, until the tray settles or for good.
    A mark passes for an unclear die. The hand hides the place of an old die, gone or not. A slid
    die seems to fly.
    """

    def __init__(self, seed: int, noise: float) -> None:
        self._rng, self._noise, self._ids = random.Random(seed), noise, itertools.count(1)
        self._lying: dict[int, Stay] = {}  # by the play's id
        self._gone: list[Stay] = []
        self._looks: list[Glance] = []
        self._true: dict[int, Die] = {}  # of the unclear dice that will be seen better
        self._began = 0.0

    def observe(self, truth: Report, now: float) -> list[Observation]:
        match truth:
            case reports.Stir() | reports.Blind():
                return [truth]
            case reports.Found():
                self._lying, self._gone, self._began = {}, [], now
                self._lying = {d.id: self._stay(d, new=False) for d in truth.dice}
                return [reports.Found(self._dice())]
            case reports.Settled():
                for key, die in self._true.items():
                    self._change(key, die=die, clearer=True)
                self._true = {}
                return [self._episode(now), reports.Settled(self._dice())]
            case reports.Thrown() | reports.Missed():
                return [self._throw(truth, now)]
            case reports.Uncovered():
                self._looks.append(Glance(now, _FRAME, True))
                self._arrive(truth.dice, now - 1, now)
                return []
        for number, one in enumerate(truth.dice):
            self._handle(one, truth, now - _A_DEED * (len(truth.dice) - number) / 2)
        return []

    def _handle(self, one: Tracked, deed: Report, now: float) -> None:
        by_hand = not isinstance(deed, reports.Struck)
        if old := self._lying.pop(one.id, None):
            left = replace(old, visible=False, seen_at=now - _A_DEED, vacant_since=now)
            self._gone.append(replace(left, handled=by_hand, touched=by_hand))
        if not isinstance(deed, reports.Lifted):
            self._arrive((one,), now - _A_DEED, now)
        if isinstance(deed, reports.Moved) and self._chance():
            self._looks.append(Glance(now, _FRAME, True, (Sighting(-1, -1, True),)))

    def _throw(self, throw: reports.Thrown | reports.Missed, now: float) -> Episode:
        dice, began = throw.dice if isinstance(throw, reports.Thrown) else (), now - _FLIGHT
        frames = 1 if dice and self._chance() else 6
        flying = tuple(Sighting(-1, -1, True) for _ in dice or [1])
        self._looks += [Glance(began + n * _FRAME, _FRAME, True, flying) for n in range(frames)]
        self._arrive(dice, began, now)
        if dice and self._chance():
            one = self._rng.choice(dice)
            wrong = replace(one.die, face=self._rng.choice([one.die.face, self._rng.randint(1, 6)]))
            self._change(one.id, die=replace(wrong, doubt=Doubt.UNCLEAR))
            if wrong != one.die or self._rng.random() < 0.5:
                self._true[one.id] = one.die
        if dice and self._chance():
            mark = Tracked(0, Die(self._rng.randint(1, 6), -3, -3, 1, doubt=Doubt.UNCLEAR))
            self._arrive((mark,), began, now)
        episode = self._episode(now, began, len(dice) or 1)
        if mark_seen := self._lying.pop(0, None):
            self._gone.append(replace(mark_seen, visible=False, seen_at=now, vacant_since=now))
        old = [stay for stay in episode.stays if not stay.new]
        if not old or not self._chance():
            return episode
        under = self._rng.choice(old)
        seen_at = began - 1 if under.visible else under.seen_at
        hidden = replace(under, visible=False, vacant_since=None, seen_at=seen_at, handled=True)
        self._gone += [] if under.visible else [under]
        return replace(episode, stays=tuple(hidden if s is under else s for s in episode.stays))

    def _episode(self, now: float, flight_began: float | None = None, most: int = 0) -> Episode:
        stays = (*self._gone, *self._lying.values())
        episode = Episode(self._began, stays, tuple(self._looks), flight_began, most)
        self._gone, self._looks, self._began = [], [], now - _FLIGHT
        for key in self._lying:
            self._change(key, new=False, clearer=False, seen_at=now)
        return episode

    def _arrive(self, dice: reports.Dice, bare_at: float, now: float) -> None:
        for one in dice:
            self._lying[one.id] = replace(self._stay(one), bare_at=bare_at, since=now, seen_at=now)

    def _stay(self, one: Tracked, new: bool = True) -> Stay:
        at_side = one.in_strip or one.die.y < 1.5
        return Stay(next(self._ids), one.die, new, in_strip=one.in_strip, at_side=at_side)

    def _change(self, key: int, **changes: object) -> None:
        if key in self._lying:
            self._lying[key] = replace(self._lying[key], **changes)  # type: ignore[arg-type]

    def _dice(self) -> reports.Dice:
        return tuple(Tracked(stay.id, stay.die, stay.in_strip) for stay in self._lying.values())

    def _chance(self) -> bool:
        return self._rng.random() < self._noise
