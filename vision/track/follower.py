"""Follows the dice through lit frames, and picks the moment to report."""

import math

import numpy as np

from vision.infer.episode import Observation
from vision.infer.reports import Blind, Blindness, Stir
from vision.read.reader import Reader
from vision.read.reading import Die, Doubt
from vision.steady.sight import Glimpse
from vision.steady.view import View
from vision.track.bounds import Bounds
from vision.track.flight import Flight
from vision.track.floor import Floor
from vision.track.foreground import Foreground
from vision.track.ledger import Ledger
from vision.track.long_exposure import LongExposure
from vision.track.lookout import LONG_ENOUGH, STIRRED, Lookout
from vision.track.picture import Picture
from vision.track.search import Search
from vision.track.track import REST, Track

# Seconds.
HAND_LEAVING = 0.6  # how long a throw waits for the hand to uncover any more of it
ROCKING = 0.9  # how long a doubtful die is given to fall flat
BETWEEN_READS = 0.2
PAUSE = 0.25  # of a tray with no hand over it, before it counts as settled
HAND_PAUSE = 1.0
OVERDUE = 3.0  # for which new dice may lie unreported, added up over them all
LEFT_LYING = 3.0  # something large that no arm holds is floor once it has lain this long
LONGEST_BLINK = 1.5  # too short for dice to be thrown, looked at and picked up again
REPEATED = 0.5  # a replay shows one frame until the next is due, even of dice in the air


class Follower:
    """Concludes nothing until a throw has come to rest, or the tray has gone quiet.

    Until then the `Lookout` gathers evidence. Then the `Ledger` makes an episode of it.
    """

    def __init__(self, reader: Reader, bounds: Bounds, empty: View | None) -> None:
        """`empty` shows the tray with no dice in it, if set-up has seen that."""
        self.busy = True
        self._bounds = bounds
        self.search = Search(reader, self._bounds)
        self._grid = bounds.grid()
        self._floor = empty and Floor(Picture(empty, self._grid), ())
        self._ledger = Ledger(self._bounds)
        self._lookout: Lookout | None = None
        self._exposure = LongExposure()  # since anything moved
        self._earlier: list[Track] | None = []  # the dice before sight was lost, until Found
        self._stirs: set[Stir] = set()  # those that have been reported, and are not yet over
        self._unsettled = False  # something has moved since the last Settled
        # A floor that has shifted, or was learned in another light, may pass for a hand.
        self._floor_known = False
        self._moved_at = self._opened_at = self._read_at = -math.inf
        self._rest = REST  # longer in slow motion
        # If the last frame ended a lull: when that began, and the scenes before and after it.
        self._woke: tuple[float, Foreground, Foreground] | None = None

    @property
    def dice(self) -> list[Die] | None:
        """None while a hand is there too."""
        if self._lookout and self._lookout.scene.has_hand:
            return None
        return [track.die for track in self._ledger.tracks if track.visible]

    def doubt_floor(self) -> None:
        """The view has been knocked, and no steadying puts every wall back just as it was."""
        self._floor_known, self._unsettled, self.busy = False, True, True

    def lose_sight(self) -> None:
        if self._earlier is None:
            self._earlier = [track for track in self._ledger.tracks if track.told]
        self._lookout, self.busy = None, True

    def see(self, view: View, glimpse: Glimpse, now: float) -> list[Observation]:
        """A blurred frame shows that dice are flying, but nothing is read or concluded from it."""
        lookout, sharp = self._lookout, not glimpse.fault
        if lookout is None:
            if sharp:
                self._open_eyes(Picture(view, self._grid), now)
            return []
        if sharp and self._sees_better(lookout, view):
            self.busy = self._unsettled = True
        repeated, self._rest = view is lookout.picture.view, REST + 3 * glimpse.held
        picture = (
            Picture(view, self._grid) if not repeated and (self.busy or glimpse.changed) else None
        )
        moving = (
            picture.moved_since(lookout.picture) if picture else np.zeros(self._grid.shape, bool)
        )
        if np.count_nonzero(moving) < STIRRED:
            if not self.busy:  # the last picture stays, so that a creeping change adds up
                lookout.now = now
                return []
            if now - self._moved_at < (REPEATED if repeated else 1.2 * glimpse.held):
                return []
        before, lull = lookout.scene, now - self._moved_at
        stirred = lookout.follow(picture or lookout.picture, moving, now, sharp)
        self._floor_known |= not lookout.scene.has_hand
        if self._woke and lookout.has_jumped(*self._woke):
            self.lose_sight()
            return [Blind(Blindness.FROZEN, now - self._woke[0])]
        woke = stirred and lull > LONGEST_BLINK and self._earlier is None
        self._woke = (self._moved_at, before, lookout.scene) if woke else None
        if stirred:
            self.busy, self._moved_at, self._unsettled = True, now, True
            self._exposure = LongExposure()
        if not self.busy:
            return []
        if not sharp:
            self._moved_at = now
            return []
        if self._earlier is not None:
            return self._conclude_opening(lookout, now)
        if lookout.flight:
            return self._conclude_flight(lookout, lookout.flight, now)
        return self._conclude_handling(lookout, now)

    def _sees_better(self, lookout: Lookout, view: View) -> bool:
        """Whether many frames together make plain a die that no one of them does."""
        quiet = lookout.now > self._moved_at
        mean = self._exposure.add(view.frame) if quiet and lookout.unclear else None
        return mean is not None and lookout.read_unclear(View(mean))

    def _open_eyes(self, picture: Picture, now: float) -> None:
        self._exposure = LongExposure()
        self._ledger.tracks.clear()
        search, tracks = self.search, self._ledger.tracks
        if not self._floor:
            self._floor = Floor(picture, search.read(picture.view, search.everywhere(picture)))
        self._lookout = Lookout(search, self._bounds, tracks, self._floor, picture, now)
        self._opened_at, self._moved_at, self._unsettled = now, now - REPEATED, False
        self._floor_known, self._woke = False, None
        self._stirs.clear()

    def _announce(self, stir: Stir) -> list[Observation]:
        if stir in self._stirs:
            return []
        self._stirs.add(stir)
        return [stir]

    def _conclude_opening(self, lookout: Lookout, now: float) -> list[Observation]:
        """Dice that are already moving when the eyes open were not seen to be thrown."""
        if now - (lookout.flight.stirred_at if lookout.flight else self._opened_at) < REST:
            return []
        if self._unsettled:
            lookout.read_all()
        lookout.spell = None
        lookout.looks.clear()
        earlier, self._earlier = self._earlier or [], None
        return [self._ledger.found(earlier, now)]

    def _conclude_flight(self, lookout: Lookout, flight: Flight, now: float) -> list[Observation]:
        reports = self._announce(Stir.TUMBLING) if flight.sightings >= 2 else []
        if not self._has_landed(lookout, flight, now):
            return reports
        landed = lookout.landed
        came = flight.passed_by(self._ledger.tracks) or any(track.sudden for track in landed)
        if (came or not flight.from_hand) and (landed or flight.frames >= 2):
            reports.append(self._ledger.episode(lookout, now))
        lookout.spell = None  # if nothing came, a hand is still at work and the episode goes on
        self._stirs.discard(Stir.TUMBLING)
        return reports

    def _has_landed(self, lookout: Lookout, flight: Flight, now: float) -> bool:
        """Whether there is nothing more to learn about the throw by waiting."""
        resting = [track.still_since for track in lookout.landed if track.visible]
        if now - max([flight.stirred_at, *resting]) < self._rest:
            return False
        hand_moving = lookout.scene.has_hand and now - self._moved_at < REST
        if hand_moving and now - flight.stirred_at < HAND_LEAVING:
            return False
        if self._read_at > max(flight.stirred_at, now - BETWEEN_READS):
            return False
        self._read_at, count = now, len(lookout.landed)
        still = lookout.read_all()
        if not still or any(t.die.doubt not in (None, Doubt.SYMBOL) for t in lookout.landed):
            return now - flight.stirred_at >= ROCKING
        return len(lookout.landed) <= count

    def _conclude_handling(self, lookout: Lookout, now: float) -> list[Observation]:
        quiet, hand = now - self._moved_at, lookout.scene.has_hand
        if quiet < (HAND_PAUSE if hand else PAUSE):
            # Dice may come with no flight seen, and their player's hand never keep still.
            lain = [t.lain for t in self._ledger.tracks if t.visible and not t.told]
            overdue = hand and sum(lain) > OVERDUE and min(lain) > LONG_ENOUGH
            read = overdue and lookout.read_all(only_news=True)
            return [self._ledger.episode(lookout, now)] if read else []
        reports: list[Observation] = []
        held = self._floor_known and bool(lookout.scene.entries)
        finished = not hand or quiet >= LEFT_LYING
        missing = [
            t for t in self._ledger.missing if finished and not (hand and held and t.touched)
        ]
        if self._unsettled or missing:
            if not lookout.read_all(only_news=True):
                self._moved_at = now
                return []
            for track in missing:
                if not track.visible:
                    track.displaced(now)
            reports = [self._ledger.episode(lookout, now), self._ledger.settled()]
            lookout.spell, self._unsettled = None, False
            self._stirs.clear()
        if finished:
            self.busy, self._floor_known = False, True
            lookout.learn_floor(hand_too=not held)
        return reports
