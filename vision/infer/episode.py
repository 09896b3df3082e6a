"""What the camera saw between two moments of rest, before anything is made of it.

Times are in seconds and places in pixels. `vision.infer.accounts` says what it may mean.
"""

import math
from dataclasses import dataclass, replace

from vision.infer.reports import Blind, Found, Settled, Stir
from vision.read.reading import Die

MOST_LOOKS = 150
SAME_PLACE = 0.35  # die edges
FIRST_TO_LAND = 0.2  # a die may land this long before the others are seen moving
TOO_QUICK = 0.35  # to pick a die up and throw it
SUDDEN = 0.45  # a cup hides a place for longer than this


@dataclass(frozen=True, eq=False)
class Stay:
    """One die in one place. A die that moves ends one stay and begins another."""

    id: int
    die: Die
    new: bool = False  # it began in this episode
    bare_at: float = 0.0  # when the place was last seen empty before it; 0 if unknown
    since: float = 0.0  # when the die was first seen here
    seen_at: float = 0.0  # ... and last
    visible: bool = True
    vacant_since: float | None = None  # the place has been in plain view, without the die
    handled: bool = False  # a hand has been at it in this episode
    touched: bool = False  # ... since it was last seen
    crept: bool = False  # a hand pushed it so slowly that it never went missing
    clearer: bool = False  # it was in doubt, and no longer is
    in_strip: bool = False
    at_side: bool = False  # in the strip or by a wall, where keepers go
    aloft: float = 0.0  # the chance that it lay on a hand, and not on the floor

    @property
    def hidden(self) -> bool:
        """Something covers the place, so the die may or may not be there."""
        return not self.visible and self.vacant_since is None

    @property
    def sudden(self) -> bool:
        return self.since - self.bare_at < SUDDEN


@dataclass(frozen=True)
class Sighting:
    """Something like a die, on the move."""

    x: float
    y: float
    clear: bool  # of any hand
    speed: float = 0.0  # die edges a second, at least


@dataclass(frozen=True)
class Glance:
    """One frame."""

    t: float
    gap: float  # since the frame before
    hand: bool  # or a cup, over the tray; a shadow is none
    moving: tuple[Sighting, ...] = ()
    # Where the arm enters the picture, as a unit vector from the tray's centre, with y down.
    # Of two arms, the one that moves most. None if there is none, or if that cannot be told.
    arm: tuple[float, float] | None = None


@dataclass(frozen=True)
class Episode:
    """It ends when flying dice have stopped, new dice have lain a while, or the tray is quiet."""

    began: float
    stays: tuple[Stay, ...]  # of every die that lay in the tray as it began, or has come since
    looks: tuple[Glance, ...] = ()  # the latest, if there were many
    flight_began: float | None = None  # if any die was seen moving clear of the hand
    most_dice: int = 0  # of that flight, moving or landed, in any one frame
    glimpse: tuple[int, ...] = ()  # the faces of its dice that a hand took as they stopped

    def then(self, later: "Episode") -> "Episode":
        """The two as one."""
        stays = {stay.id: stay for stay in self.stays}
        for stay in later.stays:
            was = stays.get(stay.id, stay)
            flags = ("new", "handled", "crept", "clearer")
            stays[stay.id] = replace(
                stay, **{f: getattr(stay, f) or getattr(was, f) for f in flags}
            )
        looks = (*self.looks, *later.looks)[-MOST_LOOKS:]
        return replace(later, began=self.began, stays=tuple(stays.values()), looks=looks)


# In these, `Found` and `Settled` give each die the id of its stay.
Observation = Episode | Found | Settled | Blind | Stir


def apart(one: Die | Sighting, other: Die) -> float:
    """In die edges."""
    return math.hypot(one.x - other.x, one.y - other.y) / other.size
