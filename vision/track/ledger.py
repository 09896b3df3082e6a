"""Numbers the tracks, and freezes what has become of them into reports."""

import itertools
from collections.abc import Sequence

from vision.infer.episode import Episode, Stay
from vision.infer.reports import Dice, Found, Settled, Tracked
from vision.track.bounds import Bounds
from vision.track.lookout import Lookout
from vision.track.track import Track

_A_SET = 6  # dice


class Ledger:
    """A track is in every episode from the one in which it came until its place is seen empty."""

    def __init__(self, bounds: Bounds) -> None:
        self.tracks: list[Track] = []  # the lookout keeps it up to date
        self._bounds = bounds
        self._ids = itertools.count(1)
        self._began = 0.0
        self._first: list[Track] = []  # what lay there when the eyes last opened

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.tracks if track.told and not track.visible]

    def found(self, earlier: Sequence[Track], now: float) -> Found:
        """Starts afresh with the dice in view. Those that lie as they did earlier keep their id."""
        self.tracks[:] = [track for track in self.tracks if track.visible and track.aloft < 0.5]
        self._first = self.tracks.copy()
        ids = {old.id: old for old in earlier}
        for track in self.tracks:
            track.id = next((key for key, old in ids.items() if old.could_be(track.die)), 0)
            ids.pop(track.id, None)
        self._close(now)
        return Found(self._dice())

    def settled(self) -> Settled:
        return Settled(self._dice())

    def episode(self, lookout: Lookout, now: float) -> Episode:
        self._drop_marks(lookout)
        stays, flight = tuple(map(self._stay, self.tracks)), lookout.flight
        seen = (flight.began, flight.most, tuple(flight.glimpse)) if flight else (None, 0, ())
        episode = Episode(self._began, stays, tuple(lookout.looks), *seen)
        lookout.looks.clear()
        self.tracks[:] = [t for t in self.tracks if not t.told or t.vacant_since is None]
        self._close(now)
        return episode

    def _drop_marks(self, lookout: Lookout) -> None:
        """With too many dice in view, those that have lain there from the first are print."""
        lying = [track for track in self.tracks if track.visible and not track.die.doubt]
        marks = [track for track in self._first if track in self.tracks and track.visible]
        if marks and len([track for track in lying if track not in marks]) >= _A_SET:
            lookout.marks += marks
            self.tracks[:] = [track for track in self.tracks if track not in marks]

    def _stay(self, track: Track) -> Stay:
        track.id = track.id or next(self._ids)
        return Stay(
            track.id,
            track.die,
            new=not track.told,
            bare_at=track.bare_at,
            since=track.since,
            seen_at=track.seen_at,
            visible=track.visible,
            vacant_since=track.vacant_since,
            handled=bool(track.handled or track.touched),
            touched=bool(track.touched),
            crept=bool(track.crept),
            clearer=bool(track.told and track.told.doubt and not track.die.doubt),
            in_strip=bool(self._bounds.in_strip(track)),
            at_side=bool(self._bounds.at_side(track)),
            aloft=track.aloft,
        )

    def _close(self, now: float) -> None:
        self._began = now
        for track in self.tracks:
            track.id = track.id or next(self._ids)
            track.told, track.handled = track.die, False

    def _dice(self) -> Dice:
        tracks = sorted(
            (t for t in self.tracks if t.vacant_since is None and t.aloft < 0.5),
            key=lambda track: track.x,
        )
        return tuple(Tracked(t.id, t.die, bool(self._bounds.in_strip(t))) for t in tracks)
