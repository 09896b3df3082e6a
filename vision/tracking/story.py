"""Decides which die is which, and what was done to it. Takes tracks, and sees no pixels.

Since the last report, some tracks have gone missing and others have arrived. An arrival that shows
the face of a missing die is that die, moved or struck, unless the times rule it out.
"""

import itertools
from collections.abc import Iterable, Sequence
from functools import partial

from vision.reports import (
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
from vision.tracking import pairing
from vision.tracking.bounds import Bounds
from vision.tracking.flight import Flight
from vision.tracking.pairing import A_SLIDE, PLAIN_FLIGHT, TAKEN_AWAY, Pair, pair_up, same_face
from vision.tracking.track import Track, apart

_TOGETHER = 0.8  # seconds within which a cup uncovers its dice
_ROCKING = 0.8  # seconds for which a die may seem to rest, and then fall over
_A_ROW = 2.5  # die edges between keepers
_REMEMBERED = 12  # lifted dice


class Story:
    """Holds the tracks, gives them their ids and words the reports."""

    def __init__(self, bounds: Bounds) -> None:
        self.tracks: list[Track] = []  # shared with the lookout
        self._bounds = bounds
        self._ids = itertools.count(1)
        self._lifted: list[Track] = []  # the latest last
        self._cup_in_use = False

    @property
    def arrivals(self) -> list[Track]:
        return [track for track in self.tracks if not track.told]

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.tracks if track.told and not track.visible]

    @property
    def _gone(self) -> list[Track]:
        return [track for track in self.missing if track.vacant_since is not None]

    def found(self, earlier: Sequence[Track]) -> list[Report]:
        """Starts afresh with the dice in view. Those that lie as they did earlier keep their id."""
        self.tracks[:] = [track for track in self.tracks if track.visible]
        unmoved = pair_up(list(earlier), list(self.tracks), lambda old, new: old.could_be(new.die))
        self._carry_over(unmoved)
        return [Found(self._tell(self.tracks))]

    def settled(self) -> Settled:
        return Settled(self._tell(self.tracks))

    def handling(self, spell: Flight | None = None) -> list[Report]:
        """What has been done, given that no die was seen clear of the hand.

        Dice that drop just in front of the hand are thrown all the same.
        """
        uncovered = self._uncovered()
        if uncovered and spell and spell.began < uncovered[0].since + _TOGETHER:
            sudden = sum(track.sudden for track in uncovered)
            if spell.travelled(self.tracks) or sudden >= 2:
                spell.reach_back(uncovered)
                return self.throw(spell)
        been_away = all(track.carried_off for track in self._gone)
        sure = been_away or (
            self._cup_in_use and not _among([*self._gone, *self._lifted], uncovered)
        )
        reports = self._placed([track for track in self.arrivals if track not in uncovered])
        reports += self._lift(self._gone)
        if uncovered:
            self._cup_in_use = True
            del self._lifted[-len(uncovered) :]
            reports.append(Uncovered(self._tell(uncovered), sure))
        return reports

    def is_handiwork(self, flight: Flight) -> bool:
        """Whether what looked like a flight was done by hand.

        Dice that never left their places were only being uncovered. Dice that show the faces of
        those that a hand has only just taken hold of were slid.
        """
        moved = flight.travelled(self.tracks) if self._cup_in_use else flight.passing(self.tracks)
        if flight.from_hand and not moved and not any(track.sudden for track in self.arrivals):
            return True
        flown = [track for track in self.arrivals if flight.brought(track)]
        return flight.sightings < PLAIN_FLIGHT and pairing.may_be_slid(self.missing, flown, flight)

    def throw(self, flight: Flight) -> list[Report]:
        """What the flight has done, after what a hand did before it."""
        flown = [track for track in self.arrivals if flight.brought(track)]
        reports = self._placed([track for track in self.arrivals if track not in flown])
        certain = flight.is_certain(self.tracks)
        all_gone = len(self._gone) == sum(bool(track.told) for track in self.tracks)
        tossed = all_gone and pairing.tossed(self._gone, flown, flight)
        blows = pairing.struck([] if tossed else self._gone, flown, flight)
        fallen = [new for old, new in blows.pairs if not flown and _was_unsteady(old, flight)]
        struck = [new for _, new in blows.pairs if new not in fallen]
        self._carry_over(blows.pairs)
        whole = len(flown) + len(blows.pairs) >= flight.most
        slid = self._only_slid(flown, flight)
        reports += _unless_empty(Moved(self._tell(slid), sure=False))
        reports += self._lift(self._gone)
        # The hand may still hide the places of the dice that it has thrown.
        hidden = sorted(self.missing, key=lambda track: track.seen_at)
        reports += self._lift(hidden[: max(len(flown) - len(self._lifted), 0)], sure=False)
        reports += _unless_empty(Reread(self._tell(fallen)))
        reports += _unless_empty(Struck(self._tell(struck), blows.seen and blows.told_apart))
        if not flown:  # a doubt cannot wait for the hand to pause, since it may never do so
            return [*reports, self.settled()] if slid or not blows.seen else reports
        del self._lifted[-len(flown) :]
        sure = blows.told_apart and whole
        if not certain and len(flown) >= 2:  # a cup that is lifted quickly looks like this
            return [*reports, Uncovered(self._tell(flown), sure)]
        self._cup_in_use = False
        unseen = tuple(track.id for track in self.missing)
        return [*reports, Thrown(self._tell(flown), sure and certain, unseen)]

    def swept(self, flight: Flight, glimpsed: Sequence[Track]) -> list[Report]:
        """The dice of the flight were gone before they could be confirmed."""
        self.tracks[:] = [t for t in self.tracks if t.told or not flight.brought(t)]
        faces = sorted(track.die.face for track in glimpsed)
        return [*self.handling(), Missed(tuple(faces) if len(faces) >= flight.most else ())]

    def _only_slid(self, flown: list[Track], flight: Flight) -> list[Track]:
        """Takes out of `flown` the dice that a hand seems to have raked, or put aside unseen."""
        if pairing.raked(self.missing, flown, flight):
            pairs = pair_up(self.missing, list(flown), same_face)
        else:
            aside = [track for track in flown if self._is_place_for_a_keeper(track)]
            pairs = pair_up(self.missing, aside, partial(pairing.may_be_slid_unseen, flight=flight))
            pairs = pairs[: max(len(flown) - flight.most_flying, 0)]
        self._carry_over(pairs)
        slid = [new for _, new in pairs]
        flown[:] = [track for track in flown if track not in slid]
        return slid

    def _is_place_for_a_keeper(self, place: Track) -> bool:
        """Keepers go next to any that are already there, or else to the side of the tray."""
        kept = [track for track in self.tracks if track.told and track.visible]
        if any(apart(place, other, place.die.size) < _A_ROW for other in kept):
            return True
        return self._bounds.at_side(place) and not any(map(self._bounds.at_side, kept))

    def _placed(self, arrivals: list[Track]) -> list[Report]:
        """Says where these dice, which were not thrown, have come from."""
        gone = self._gone
        hidden = [track for track in self.missing if track not in gone]
        moved = pairing.slid(gone, arrivals)
        returned = pair_up(self._lifted, arrivals, same_face)
        moved += pairing.slid(hidden, arrivals)
        turned = pairing.turned_over(gone, arrivals)
        self._carry_over([*moved, *returned, *turned])
        bumped = [new for old, new in (*moved, *turned) if not old.handled and not old.touched]
        dropped = [] if turned else self._dropped([pair for pair in moved if pair[1] not in bumped])
        slid = [new for _, new in (*moved, *turned) if new not in bumped + dropped]
        slid += [track for track in self.tracks if track.crept]
        sure = not turned or any(new.since - old.seen_at < TAKEN_AWAY for old, new in turned)
        if self._cup_in_use:  # it may have left dice that show the same faces by chance
            sure = sure and all(_could_have_slid(*pair) for pair in moved)
        put = [*(new for _, new in returned), *arrivals]
        clearer = [t for t in self.tracks if t.told and t.told.doubt and not t.die.doubt]
        return [
            *_unless_empty(Reread(self._tell(clearer))),
            *_unless_empty(Struck(self._tell(bumped))),
            *_unless_empty(Moved(self._tell(slid), sure)),
            *_unless_empty(Moved(self._tell(dropped), sure=False)),
            *_unless_empty(PutDown(self._tell(put))),
        ]

    def _dropped(self, moved: list[Pair]) -> list[Track]:
        """The dice left on the open floor, if all were held too long for a slide."""
        in_the_open = [(old, new) for old, new in moved if not self._bounds.at_side(new)]
        if any(_could_have_slid(*pair) for pair in in_the_open):
            return []
        return [new for _, new in in_the_open]

    def _uncovered(self) -> list[Track]:
        """The last dice to appear, if they came together and from elsewhere."""
        arrivals, gone = self.arrivals, self._gone
        latest = max((track.since for track in arrivals), default=0)
        group = [track for track in arrivals if track.since >= latest - _TOGETHER]
        earlier = [track for track in arrivals if track not in group]
        pairing.slid(gone, earlier)  # takes the dice that these account for out of `gone`
        first = min((track.since for track in group), default=0)
        at_hand = [track for track in gone if not track.carried_off]
        just_held = any(first - track.seen_at < TAKEN_AWAY for track in at_hand)
        if not group or (just_held and len(group) <= len(at_hand)):
            return []
        if self._cup_in_use:
            return [] if at_hand and _among(gone, group) else group
        return [] if len(group) < 2 or _among([*gone, *self._lifted], group) else group

    def _lift(self, gone: Sequence[Track], sure: bool = True) -> list[Report]:
        self.tracks[:] = [track for track in self.tracks if track not in gone]
        self._lifted = [*self._lifted, *gone][-_REMEMBERED:]
        return _unless_empty(Lifted(self._tell(gone), sure))

    def _carry_over(self, pairs: Iterable[Pair]) -> None:
        for old, new in pairs:
            new.id = old.id
            if old in self.tracks:
                self.tracks.remove(old)

    def _tell(self, tracks: Iterable[Track]) -> Dice:
        dice = []
        for track in sorted(tracks, key=lambda track: track.x):
            track.id = track.id or next(self._ids)
            track.told, track.handled = track.die, False
            dice.append(Tracked(track.id, track.die, self._bounds.in_strip(track.die)))
        return tuple(dice)


def _could_have_slid(old: Track, new: Track) -> bool:
    return new.bare_at - old.seen_at < A_SLIDE


def _among(known: Sequence[Track], arrivals: Sequence[Track]) -> bool:
    """Whether every arrival could be one of the known dice, by its face."""
    return len(pair_up(list(known), list(arrivals), same_face)) == len(arrivals)


def _was_unsteady(track: Track, flight: Flight) -> bool:
    """Whether the die moved because it had not yet fallen flat."""
    return bool(track.die.doubt) or flight.began - track.since < _ROCKING


def _unless_empty(report: Moved | Lifted | PutDown | Struck | Reread) -> list[Report]:
    return [report] if report.dice else []
