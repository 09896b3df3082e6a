"""The work of every frame: is each known die still there, and has any other come or flown?"""

from collections import deque
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from vision.arrays import Array
from vision.infer.episode import MOST_LOOKS, SAME_PLACE, TOO_QUICK, Glance, Sighting
from vision.read.lean import two_faces_of_one
from vision.read.reading import Die, Doubt, Spot
from vision.steady.view import View
from vision.track.bounds import Bounds
from vision.track.flight import Flight, in_flight
from vision.track.floor import FOOTPRINT, Floor
from vision.track.foreground import Foreground
from vision.track.picture import CELLS, Located, Picture, apart, grown
from vision.track.search import Search
from vision.track.track import REST, Track, chance_aloft, unchanged

# Seconds.
_STILL_ROLLING = 0.6  # after the last die in the open, one beside the hand may yet be rolling
LONG_ENOUGH = 0.4  # in view, for players to have read a die
_A_GAP = 0.5
_JUST_NOW = 0.25
_A_FRAME = 1 / 15
_FURNITURE = 60.0  # something large that hides no die, and has lain this long, is no hand

STIRRED = 4  # cells
_OVERLAPPING = 0.7  # die edges; a die that is missing cannot still lie this near to another
_A_LEAP = 4.0  # die edges; no die is knocked further than this from one frame to the next
_FASTEST_HAND = 350.0  # square die edges a second that it can cover, and then stop at once
_A_CROWD = 4  # moving things, which are dice without the finder's word for it
_LIKELY = 0.6  # the finder's score
_IN_A_PALM = 0.9  # a die that is likelier than this to be aloft is not followed at all
_Thing = TypeVar("_Thing", Spot, Die)


class Lookout:
    """Keeps a list of tracks up to date, and gathers evidence of flight. It concludes nothing."""

    def __init__(
        self,
        search: Search,
        bounds: Bounds,
        tracks: list[Track],
        floor: Floor,
        picture: Picture,
        now: float,
    ) -> None:
        self._search, self._bounds, self._tracks, self._floor = search, bounds, tracks, floor
        self.grid, self.picture = picture.grid, picture  # the last that was followed
        self.now = self._then = now
        self.spell: Flight | None = None  # the latest movement of dice, thrown or not
        self.looks: deque[Glance] = deque(maxlen=MOST_LOOKS)  # of this episode
        self.marks: list[Track] = []  # what passed for dice, until the floor has learned it
        self.scene = floor.foreground(picture)
        self._bare_at = np.full(self.grid.shape, now)  # when each cell last showed the floor
        self._unread = np.zeros(self.grid.shape, bool)  # changed, and not yet looked at in peace
        self._moving = self._unread.copy()
        self.read_all(opening=True)

    @property
    def flight(self) -> Flight | None:
        return self.spell if self.spell and self.spell.frames else None

    @property
    def landed(self) -> list[Track]:
        """The dice that have stopped since the flight began."""
        flight = self.flight
        return [t for t in self._tracks if flight and not t.told and flight.brought(t)]

    @property
    def unclear(self) -> list[Track]:
        return [track for track in self._in_view if track.die.doubt == Doubt.UNCLEAR]

    def follow(self, picture: Picture, moving: Array, now: float, sharp: bool) -> bool:
        """Says whether a hand or a die has stirred, and not only the light or the camera."""
        previous, before, self._then = self.picture, self.scene, self.now
        self.picture, self.now, known = picture, now, self._present
        self._bare_at[before.bare], self._moving = self._then, moving
        if picture is not previous:
            self.scene = self._floor.foreground(picture)
        for track in self._tracks:
            if not self._thrown_away(track):
                track.look(picture, self.scene, moving, now)
        changed = self._read_arrivals(previous, moving, sharp)
        for track in self._tracks:
            track.note(self.scene, self._bounds, now)

        # A known die that a finger or a shadow is crossing has changed too, but has not moved.
        lying = [
            t for t in self._tracks if (t.told or before.has_hand) and not self._thrown_away(t)
        ]
        movers = _away_from(lying, changed, SAME_PLACE)
        if len(movers) < _A_CROWD:  # a patch of light between two shadows can pass for one die
            found = self._search.at(picture, movers)
            movers = [s for s in movers if any(apart(s, f, s.size) < 0.6 for f in found)]
        speeds = [self._speed(spot, before) for spot in movers]
        flying = in_flight(movers, speeds, bool(self.flight), before, self.scene, now - self._then)
        seen = tuple(
            Sighting(s.x, s.y, s in flying, v) for s, v in zip(movers, speeds, strict=True)
        )
        arm = self.scene.arm(moving, self._bounds.middle)
        self.looks.append(Glance(now, now - self._then, self.scene.has_hand, seen, arm))
        if movers:
            self._note_movers(movers, flying, before)
        self._forget_passing_dice()
        if movers or known != self._present:
            return True
        busy = ~(before.bare & self.scene.bare) & ~self.grid.discs(self._in_view, FOOTPRINT)
        return bool(np.count_nonzero(moving & busy) >= STIRRED)

    def has_jumped(self, still_since: float, before: Foreground, after: Foreground) -> bool:
        """Whether the last frame but one changed more than anything real can in so short a time."""
        first = self.looks[-2]
        if (
            first.gap > _A_GAP
        ):  # a frozen stream keeps sending; this is a gap, and is weighed as one
            return False
        swept, since = (np.count_nonzero(s.hand ^ after.hand) for s in (before, self.scene))
        leapt = swept - 2 * since > _FASTEST_HAND * CELLS**2 * max(first.gap, _A_FRAME)
        came = any(t.since == first.t and t.bare_at >= still_since for t in self._tracks)
        gone = [t for t in self._tracks if t.vacant_since == first.t]
        vanished = any(
            not self.grid.share(after.hand | self.scene.hand, track, _A_LEAP / 2)
            and all(apart(track, s, track.die.size) > _A_LEAP for s in first.moving)
            for track in gone
        )
        return bool(came or vanished or leapt)

    def read_all(self, only_news: bool = False, opening: bool = False) -> bool:
        """Searches the whole tray. Doubtful dice are taken too, unless a hand explains them.

        Says whether all lay still. A die of the floor's colour may be rolling unnoticed.
        """
        spots, scene = self._search.everywhere(self.picture), self.scene
        if only_news:
            spots = _away_from([t for t in self._in_view if not t.die.doubt], spots, 0.5)
        spots = [spot for spot in spots if not self._floor.shows(self.picture, spot)]
        self._likely = [spot for spot in spots if spot.score > _LIKELY]  # read or not, no floor

        def credible(die: Die) -> bool:
            if not die.doubt or any(track.could_be(die) for track in self._in_view):
                return True
            by_hand = self.grid.share(scene.hand, die, 0.7) > 0
            return not by_hand and (opening or self.grid.share(scene.things, die) > 0.5)

        dice = self._search.read(self.picture.view, spots, strays=self.flight is not None)
        rolling = [
            die
            for die in _away_from(self._in_view, dice, SAME_PLACE)
            if self.grid.share(self._moving, die) > 0.1 and not self.grid.share(scene.hand, die, 1)
        ]
        self._take([die for die in dice if die not in rolling and credible(die)], since=self.now)
        self._bounds.learn_from(track.die for track in self._in_view if track.aloft < 0.1)
        return not rolling

    def read_unclear(self, better: View) -> bool:
        """Reads the unclear dice in a better picture of this moment. Says if any is now sure."""
        dice = self._search.read(better, self._search.everywhere(Picture(better, self.grid)))
        sure = [d for d in dice if not d.doubt and any(t.could_be(d) for t in self.unclear)]
        self._take(sure, since=self.now)
        return bool(sure)

    def learn_floor(self, hand_too: bool) -> None:
        """`hand_too` says that what passes for a hand is none."""
        hand = self.scene.hand & (self._bare_at > self.now - _FURNITURE) & (not hand_too)
        unread = _away_from(self.marks, self._likely, SAME_PLACE)
        dice = self.grid.discs([*self._tracks, *unread], FOOTPRINT)
        if any(track.vacant_since is None and not track.visible for track in self._tracks):
            hand = self.scene.hand
        self._floor.learn(self.picture, dice | grown(hand, 1))
        self.marks = [mark for mark in self.marks if self.grid.share(hand, mark, 1.4)]
        self.scene = self._floor.foreground(self.picture)

    @property
    def _in_view(self) -> list[Track]:
        return [track for track in self._tracks if track.visible]

    @property
    def _present(self) -> list[Track]:
        return [track for track in self._tracks if track.vacant_since is None]

    def _read_arrivals(self, previous: Picture, moving: Array, sharp: bool) -> list[Spot]:
        """Reads what has come and then held still. Returns what has not held still."""
        grid, scene = self.grid, self.scene
        self._unread |= moving
        spots = [
            spot
            for spot in _away_from(self._in_view, scene.spots, 0.5)
            if grid.share(self._unread, spot, 0.6)
            and grid.share(scene.hand, spot, 1) < _IN_A_PALM
            and self._bounds.holds(spot)
        ]
        still = [spot for spot in spots if unchanged(spot, previous, self.picture)]
        if sharp and still:
            dice = self._search.read(self.picture.view, self._search.at(self.picture, still))
            self._take([die for die in dice if not die.doubt], since=self._then)
            self._unread &= ~grid.discs(still, 1)
        return [spot for spot in spots if spot not in still]

    def _is_print(self, die: Die) -> bool:
        return any(m.could_be(die) for m in self.marks) or self._floor.shows(self.picture, die)

    def _speed(self, spot: Spot, before: Foreground) -> float:
        """From the nearest thing in the last frame that is not still lying there."""
        earlier = _away_from(self._in_view, before.spots, SAME_PLACE)
        nearest = min((apart(spot, other, spot.size) for other in earlier), default=1.0)
        return nearest / float(np.clip(self.now - self._then, 0.01, _JUST_NOW))

    def _take(self, dice: Sequence[Die], since: float) -> None:
        """Gives each die that has been read to its track, or starts one."""
        for die in dice:
            room = (SAME_PLACE if track.visible else _OVERLAPPING for track in self._tracks)
            here = [
                t for t, r in zip(self._tracks, room, strict=True) if apart(t, die, die.size) < r
            ]
            same = next((t for t in here if t.could_be(die) and not self._thrown_away(t)), None)
            aloft = chance_aloft(die, self.scene, self._bounds)
            if same:
                same.found_again(die, self.picture, self.now)
            elif aloft > _IN_A_PALM or self._is_print(die) or self._is_known_from_aside(die):
                continue
            else:
                # What the network takes for floor even now may have lain there all along.
                bare_at = self._last_bare(die) if self.grid.share(self.scene.things, die) else 0.0
                self._tracks.append(Track(die, self.picture, aloft, bare_at, since, self.now))
            for track in here:
                if same and track is not same and not track.told:  # it was the same die all along
                    self._tracks.remove(track)
                elif track is not same:
                    track.displaced(self.now)

    def _is_known_from_aside(self, die: Die) -> bool:
        """A leaning die shows two faces, and the reader may find each by itself."""
        return any(track.visible and two_faces_of_one(die, track.die) for track in self._tracks)

    def _note_movers(self, movers: list[Spot], flying: list[Spot], before: Foreground) -> None:
        if self.flight and not flying:
            held = all(self.grid.share(self.scene.hand, spot, 0.7) for spot in movers)
            had_stopped = self._then - self.flight.stirred_at > _JUST_NOW
            if held or had_stopped or self.now - self.flight.flew_at > _STILL_ROLLING:
                return
        if not self.spell or (not self.flight and self._then - self.spell.stirred_at > REST):
            self.spell = Flight(self._then, self._then, before.has_hand)
        self.spell.add(movers, flying, [t for t in self.landed if t.visible], self.now)

    def _forget_passing_dice(self) -> None:
        """Drops the tracks of dice that stopped somewhere, and left again before any report."""
        flight = self.flight
        for track in [t for t in self._tracks if not t.told and t.vacant_since is not None]:
            if track.lain >= LONG_ENOUGH or self._may_be_struck(track):
                continue
            if flight and flight.brought(track) and track.touched:
                if track.seen_at > flight.stirred_at and track.lain >= REST:
                    continue  # thrown, read and picked up again
                if track.seen_at >= flight.stirred_at:
                    flight.glimpse.append(track.die.face)
            self._tracks.remove(track)

    def _may_be_struck(self, track: Track) -> bool:
        """Whether the die was put down before a flight, and lay there until it began."""
        if flight := self.flight:
            return not flight.brought(track) and track.seen_at >= flight.began - _JUST_NOW
        return track.lain >= REST and self._then - track.seen_at < _JUST_NOW

    def _thrown_away(self, track: Track) -> bool:
        """A thrown die that lands just where this one lay, and just like it, is still another."""
        flight, vacated = self.flight, track.vacant_since
        if flight is None or vacated is None or vacated >= flight.began - TOO_QUICK:
            return False
        return self._last_bare(track) > track.seen_at

    def _last_bare(self, place: Located) -> float:
        column, row = self.grid.cell(place)
        return float(self._bare_at[row, column])


def _away_from(tracks: Sequence[Track], spots: Sequence[_Thing], die_edges: float) -> list[_Thing]:
    return [s for s in spots if all(apart(s, t, t.die.size) > die_edges for t in tracks)]
