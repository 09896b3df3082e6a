"""Turns frames into tray events. Takes the time with each frame, and keeps no clock of its own."""

import itertools
import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from vision import motion
from vision.arrays import Array, Frame
from vision.calibration import Calibration, contains
from vision.events import Change, Rest, Seen, Stir, TrayEvent
from vision.motion import Thumbnail
from vision.reader import Reader
from vision.reading import Die, Doubt

# Seconds.
QUIET = 0.12
BETWEEN_READS = 0.06
QUIET_BESIDE_HAND = 0.4
FURNITURE = 5.0  # a "hand" that lies still this long is part of the table
A_REAL_TUMBLE = 0.15

MOST_READS = 4
TOO_DARK = 28
_STIRRED = 3  # thumbnail pixels
_SAME_PLACE = 0.08  # die edges
_MARGIN = 1.5  # die edges watched around a calibrated tray
_DICE_ACROSS = 18  # a guess that only sizes the thumbnail


@dataclass
class _Episode:
    """From the first movement to the next rest."""

    tumbles: Array  # where something moved with no hand on it
    before: motion.Intruders  # in the previous frame
    moved_at: float
    tumbled_at: list[float] = field(default_factory=list)
    told: set[Stir] = field(default_factory=set)
    read_at: float = -math.inf
    reads: list[list[Die]] = field(default_factory=list)
    glimpse: tuple[int, ...] = ()


class Watcher:
    _previous: Thumbnail
    _resting: Thumbnail

    def __init__(self, reader: Reader, calibration: Calibration) -> None:
        self._reader, self._calibration = reader, calibration
        self._die_px = calibration.die_px
        self._ids = itertools.count(1)
        self._shape: tuple[int, ...] = ()
        self._dice: tuple[Seen, ...] = ()
        self._drift = (0.0, 0.0)  # of the tray since calibration, in pixels
        self._dark = False
        self._episode: _Episode | None = None

    @property
    def busy(self) -> bool:
        """Whether something has moved and not yet come to rest."""
        return self._episode is not None and not self._dark

    def see(self, frame: Frame, now: float) -> list[TrayEvent]:
        if frame.shape != self._shape:
            self._begin(frame, now)
        thumbnail = Thumbnail.of(frame[self._window], self._grid_px)
        if self._too_dark(thumbnail):
            newly, self._dark = not self._dark, True
            return [Stir.DARK] * newly
        if self._dark:
            self._dark = False
            self._lose_track(thumbnail, now)
        moving = motion.movement(self._previous, thumbnail)
        self._previous = thumbnail
        if self._episode is None:
            # Comparing with the last rest as well catches a hand that creeps in.
            crept = motion.movement(self._resting, thumbnail)
            if moving.sum() < _STIRRED and crept.sum() < motion.DIE**2 / 2:
                return []
            self._episode = self._new_episode(now)
        episode = self._episode
        intruders = motion.intruders(self._resting, thumbnail, self._mask(self._known))
        events = self._follow(episode, moving, intruders, now)
        if self._worth_reading(episode, bool(intruders.hands.any()), now):
            events += self._read(episode, frame, thumbnail, now)
        return events

    def _begin(self, frame: Frame, now: float) -> None:
        self._shape = frame.shape
        height, width = frame.shape[:2]
        self._grid_px = self._calibration.die_px or max(width, height) / _DICE_ACROSS
        left, top, right, bottom = np.array(self._calibration.tray) * (width, height, width, height)
        margin = self._grid_px * _MARGIN
        self._corner = max(int(left - margin), 0), max(int(top - margin), 0)
        self._window = np.s_[
            self._corner[1] : int(bottom + margin), self._corner[0] : int(right + margin)
        ]
        self._lose_track(Thumbnail.of(frame[self._window], self._grid_px), now)

    def _lose_track(self, thumbnail: Thumbnail, now: float) -> None:
        self._previous = self._resting = thumbnail
        self._dice, self._anew = (), True
        self._episode = self._new_episode(now)

    def _new_episode(self, now: float) -> _Episode:
        nothing = np.zeros(self._resting.edges.shape, bool)
        return _Episode(nothing.copy(), motion.Intruders(nothing, nothing, nothing), now)

    def _too_dark(self, thumbnail: Thumbnail) -> bool:
        """Dark felt with no dice on it is not darkness: the felt itself must have dimmed."""
        dimmed = thumbnail.usual < 0.5 * self._resting.usual or thumbnail.brightest < 4
        return thumbnail.brightest < TOO_DARK and dimmed

    def _follow(
        self, episode: _Episode, moving: Array, intruders: motion.Intruders, now: float
    ) -> list[TrayEvent]:
        stirs = {Stir.HAND} if intruders.hands.any() else set()
        if moving.sum() >= _STIRRED:
            episode.moved_at = now
            held = motion.grown(intruders.reaching | episode.before.reaching, 0.45)
            free = moving & intruders.loose & ~episode.before.loose & ~held
            # A die that only vanishes has not tumbled.
            free &= motion.movement(self._resting, self._previous) & ~self._mask(self._known)
            if free.sum() >= _STIRRED:
                episode.tumbles |= free
                episode.tumbled_at.append(now)
                episode.reads.clear()
                stirs.add(Stir.TUMBLING)
        episode.before = intruders
        news = sorted(stirs - episode.told)
        episode.told |= stirs
        return list(news)

    def _worth_reading(self, episode: _Episode, hand: bool, now: float) -> bool:
        still, waited = now - episode.moved_at, now - episode.read_at
        if still >= QUIET and not (hand and episode.read_at > episode.moved_at):
            return waited >= BETWEEN_READS
        quiet = QUIET_BESIDE_HAND if hand else 1.5 * QUIET
        landed = bool(episode.tumbled_at) and now - episode.tumbled_at[-1] >= quiet
        pause = BETWEEN_READS if episode.reads else QUIET_BESIDE_HAND
        return (landed or still >= QUIET) and waited >= pause

    def _read(
        self, episode: _Episode, frame: Frame, thumbnail: Thumbnail, now: float
    ) -> list[TrayEvent]:
        episode.read_at = now
        changed = motion.movement(self._resting, thumbnail)
        dice = self._dice_in(frame, changed)
        all_dice = self._mask([*dice, *self._known])
        slid = None if self._anew else self._tray_shift(dice, thumbnail, all_dice)
        hands = motion.intruders(self._resting, thumbnail, all_dice).hands
        if hands.any() and not slid and now - episode.moved_at < FURNITURE:
            near = motion.grown(hands, 1.2)
            if not episode.tumbled_at or (near & all_dice).any():
                episode.reads.clear()
                return []
        episode.reads.append(dice)
        fresh = [die for die in dice if not _match(die, self._known)]
        clear = not any(die.doubt for die in fresh)
        if clear and episode.tumbled_at and len(fresh) > len(episode.glimpse):
            episode.glimpse = tuple(sorted(die.face for die in fresh))
        earlier = episode.reads[-2] if len(episode.reads) > 1 else None
        steady = earlier is not None and len(earlier) == len(dice)
        unconfirmed = [die for die in fresh if not _match(die, earlier or [])]
        if not (steady and clear and not unconfirmed) and len(episode.reads) < MOST_READS:
            return []
        if unconfirmed and now - episode.moved_at < QUIET:
            return []
        dice = [replace(d, doubt=d.doubt or Doubt.UNCLEAR) if d in unconfirmed else d for d in dice]
        if slid:
            self._drift = self._drift[0] + slid[0], self._drift[1] + slid[1]
            self._dice, self._anew = (), True
            episode.tumbles[:] = False
        rest = self._rest(episode, dice)
        self._dice, self._resting, self._episode, self._anew = rest.dice, thumbnail, None, False
        if self._die_px is None and sum(not die.doubt for die in dice) >= 2:
            self._die_px = statistics.median(die.size for die in dice if not die.doubt)
        return [Stir.SHIFTED, rest] if slid else [rest]

    def _dice_in(self, frame: Frame, changed: Array) -> list[Die]:
        """Where the picture has not changed, what was known stands, and nothing doubtful is new."""
        reading = self._reader.read(frame[self._window], self._die_px)
        left, top = self._corner
        found = [replace(d, x=d.x + left, y=d.y + top) for d in reading.dice + reading.strays]

        def disturbed(die: Die) -> bool:
            return bool((changed & self._mask([die], 0.5)).sum() >= _STIRRED)

        untouched = [die for die in self._known if not die.doubt and not disturbed(die)]
        return untouched + [
            die
            for die in found
            if contains(self._calibration.tray, *self._on_tray(die))
            and all(_apart(die, known) > 0.5 for known in untouched)
            and (not die.doubt or disturbed(die) or _match(die, self._known))
        ]

    def _tray_shift(
        self, dice: list[Die], thumbnail: Thumbnail, mask: Array
    ) -> tuple[float, float] | None:
        if moved := motion.shift(self._resting, thumbnail, mask):
            return moved[0] * self._grid_px, moved[1] * self._grid_px
        known = self._known
        if len(dice) != len(known) or len(dice) < 3:
            return None
        dx = statistics.fmean(die.x for die in dice) - statistics.fmean(die.x for die in known)
        dy = statistics.fmean(die.y for die in dice) - statistics.fmean(die.y for die in known)
        together = all(_match(replace(die, x=die.x - dx, y=die.y - dy), known) for die in dice)
        return (
            (dx, dy) if together and math.hypot(dx, dy) > 2 * _SAME_PLACE * dice[0].size else None
        )

    def _rest(self, episode: _Episode, dice: list[Die]) -> Rest:
        gone = [seen for seen in self._dice if not _match(seen.die, dice)]
        vacated = [seen.die.face for seen in gone]
        result = []
        for die in dice:
            if same := next((seen for seen in self._dice if _match(die, [seen.die])), None):
                result.append(replace(same, die=die if same.die.doubt else same.die))
                result[-1] = replace(result[-1], change=Change.STILL)
                continue
            change = Change.MOVED if die.face in vacated else Change.NEW
            if change == Change.MOVED:
                vacated.remove(die.face)
            tumbled = bool((episode.tumbles & self._mask([die], 0.9)).any())
            in_strip = contains(self._calibration.strip, *self._on_tray(die))
            result.append(Seen(next(self._ids), die, change, tumbled, in_strip))
        rest = Rest(tuple(result), tuple(gone), self._anew)
        times = episode.tumbled_at
        if len(times) >= 3 and times[-1] - times[0] >= A_REAL_TUMBLE and Stir.HAND in episode.told:
            arrived = sum(seen.change != Change.STILL for seen in result)
            if not self._anew and (not rest.thrown or arrived < len(episode.glimpse)):
                return replace(rest, missed=True, glimpse=episode.glimpse)
        return rest

    @property
    def _known(self) -> list[Die]:
        return [seen.die for seen in self._dice]

    def _on_tray(self, die: Die) -> tuple[float, float]:
        return (die.x - self._drift[0]) / self._shape[1], (die.y - self._drift[1]) / self._shape[0]

    def _mask(self, dice: Iterable[Die], radius: float = 0.9) -> Array:
        zoom, (left, top) = motion.DIE / self._grid_px, self._corner
        centres = (((d.x - left + 0.5) * zoom - 0.5, (d.y - top + 0.5) * zoom - 0.5) for d in dice)
        size = (self._die_px or self._grid_px) / self._grid_px
        return motion.discs(self._resting.light.shape, centres, radius * size)


def _apart(one: Die, other: Die) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / one.size


def _match(die: Die, others: Iterable[Die]) -> bool:
    return any(other.face == die.face and _apart(die, other) < _SAME_PLACE for other in others)
