"""The work of every frame: is each known die still there, and has any other come or flown?"""

from collections import deque
from collections.abc import Sequence

import numpy as np

from vision.arrays import Array, Frame
from vision.infer.episode import MOST_LOOKS, SAME_PLACE, TOO_QUICK, Glance, Sighting
from vision.read.reading import Die, Doubt, Spot
from vision.track.bounds import Bounds
from vision.track.flight import LIKE_A_DIE, Flight, in_flight
from vision.track.floor import Floor, Foreground
from vision.track.picture import Located, Picture, grown
from vision.track.search import Search
from vision.track.track import REST, Track, apart, unchanged

# Seconds.
_STILL_ROLLING = 0.6  # after the last die in the open, one beside the hand may yet be rolling
_JUST_NOW = 0.25

_A_BLUR = 16  # cells; a die that spins on a corner is too blurred for the finder


class Lookout:
    """Keeps a list of tracks up to date, and gathers evidence of flight. It concludes nothing."""

    def __init__(
        self, search: Search, bounds: Bounds, tracks: list[Track], frame: Frame, now: float
    ) -> None:
        self._search, self._bounds, self._tracks = search, bounds, tracks
        self.grid = bounds.grid()
        self.picture = Picture(frame, self.grid)  # the last that was followed
        self.now = now
        self.spell: Flight | None = None  # the latest movement of dice, thrown or not
        self.looks: deque[Glance] = deque(maxlen=MOST_LOOKS)  # of this episode
        self.loose_moved_at = now  # when something small last moved, like a die or not
        self._then = now
        self._bare_at = np.full(self.grid.shape, now)  # when each cell last showed the floor
        self._take(search.read(frame, search.everywhere(self.picture)), now)
        self._floor = Floor(self.picture, tracks)
        self.scene = self._floor.scene(self.picture, self._in_view)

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

    def pass_over(self, now: float) -> None:
        """Nothing has moved. The last picture stays, so that a creeping change adds up."""
        self.now = now

    def follow(self, picture: Picture, moving: Array, now: float, sharp: bool) -> None:
        previous, before, self._then = self.picture, self.scene, self.now
        self.picture, self.now = picture, now
        self._bare_at[before.bare] = self._then
        self._floor.uncover(picture)
        self._look_at_known_dice()
        self.scene = self._floor.scene(picture, self._in_view)

        spots = _away_from(self._in_view, self._search.changes(picture, self.scene, moving), 0.5)
        still = [spot for spot in spots if unchanged(spot, previous, picture)]
        dice = self._search.read(picture.frame, still) if sharp else []
        if sure := [die for die in dice if not die.doubt]:
            self._take(sure, since=self._then)
            self.scene = self._floor.scene(picture, self._in_view)
        changed = [spot for spot in spots if spot not in still and spot.score > LIKE_A_DIE]
        if changed and self.scene.has_hand:
            self.scene = self.scene.parted(self.grid, [*changed, *self._in_view])

        # A known die that a finger or a shadow is crossing has changed too, but has not moved.
        lying = [
            t for t in self._tracks if (t.told or before.has_hand) and not self._thrown_away(t)
        ]
        movers = _away_from(lying, changed, SAME_PLACE)
        if np.count_nonzero(moving & self.scene.loose) >= _A_BLUR:
            self.loose_moved_at = now
        for track in self._tracks:
            track.note(picture, self.scene, now)
        flying = in_flight(movers, self.grid, before, self.scene)
        seen = tuple(Sighting(s.x, s.y, s in flying, self._speed(s)) for s in movers)
        arm = self.scene.arm()
        self.looks.append(Glance(now, now - self._then, self.scene.has_hand, seen, arm))
        if movers:
            self._note_movers(movers, flying, before)
        self._forget_passing_dice()

    def read_all(self, only_news: bool = False) -> None:
        """Searches the whole tray. Doubtful dice are taken too, unless a hand explains them."""
        spots, scene = self._search.everywhere(self.picture), self.scene
        if only_news:
            spots = _away_from([t for t in self._in_view if not t.die.doubt], spots, 0.5)
        outlined = grown(scene.loose | scene.reaching, 0.12)

        def credible(die: Die) -> bool:
            if not die.doubt or any(track.could_be(die) for track in self._in_view):
                return True
            by_hand = self.grid.share(scene.reaching, die, 0.7) > 0
            return not by_hand and self.grid.share(outlined, die) > 0.5

        dice = self._search.read(self.picture.frame, spots, strays=self.flight is not None)
        self._take([die for die in dice if credible(die)], since=self.now)
        self._bounds.learn_from(track.die for track in self._in_view)
        self.scene = self._floor.scene(self.picture, self._in_view)

    def read_unclear(self, better: Frame) -> bool:
        """Reads the unclear dice in a better picture of this moment. Says if any is now sure."""
        dice = self._search.read(better, self._search.everywhere(Picture(better, self.grid)))
        sure = [d for d in dice if not d.doubt and any(t.could_be(d) for t in self.unclear)]
        self._take(sure, since=self.now)
        return bool(sure)

    def learn_floor(self) -> None:
        self._floor.learn(self.picture, self._tracks, self.scene.covered)
        self.scene = self._floor.scene(self.picture, self._in_view)

    @property
    def _in_view(self) -> list[Track]:
        return [track for track in self._tracks if track.visible]

    def _speed(self, spot: Spot) -> float:
        earlier = [*(self.looks[-1].moving if self.looks else ()), *self._tracks]
        nearest = min((apart(spot, other, spot.size) for other in earlier), default=1.0)
        return nearest / max(self.now - self._then, 0.01)

    def _look_at_known_dice(self) -> None:
        for track in self._tracks:
            if not self._thrown_away(track):
                track.look(self.picture, self.now)

    def _take(self, dice: Sequence[Die], since: float) -> None:
        """Gives each die that has been read to its track, or starts one."""
        for die in dice:
            here = [t for t in self._tracks if apart(t, die, die.size) < SAME_PLACE]
            same = next((t for t in here if t.could_be(die) and not self._thrown_away(t)), None)
            if same:
                same.found_again(die, self.picture, self.now)
            else:
                bare_at = self._last_bare(die)
                self._tracks.append(Track(die, self.picture, bare_at, since, self.now))
            for track in here:
                if same and track is not same and not track.told:  # it was the same die all along
                    self._tracks.remove(track)
                elif track is not same:
                    track.displaced(self.now)

    def _note_movers(self, movers: list[Spot], flying: list[Spot], before: Foreground) -> None:
        if self.flight and not flying:
            held = all(self.grid.share(self.scene.covered, spot) for spot in movers)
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
            if self._may_be_struck(track):
                continue
            if flight and flight.brought(track) and track.touched:
                if track.seen_at > flight.stirred_at and track.rested:
                    continue  # thrown, read and picked up again
                if track.seen_at >= flight.stirred_at:
                    flight.glimpse.append(track.die.face)
            self._tracks.remove(track)

    def _may_be_struck(self, track: Track) -> bool:
        """Whether the die was put down before a flight, and lay there until it began."""
        if flight := self.flight:
            return not flight.brought(track) and track.seen_at >= flight.began - _JUST_NOW
        return track.rested and self._then - track.seen_at < _JUST_NOW

    def _thrown_away(self, track: Track) -> bool:
        """A thrown die that lands just where this one lay, and just like it, is still another."""
        flight, vacated = self.flight, track.vacant_since
        if flight is None or vacated is None or vacated >= flight.began - TOO_QUICK:
            return False
        return self._last_bare(track) > track.seen_at

    def _last_bare(self, place: Located) -> float:
        column, row = self.grid.cell(place)
        return float(self._bare_at[row, column])


def _away_from(tracks: Sequence[Track], spots: Sequence[Spot], die_edges: float) -> list[Spot]:
    return [s for s in spots if all(apart(s, t, t.die.size) > die_edges for t in tracks)]
