"""What a living room does to the picture, whatever the players do."""

import cmath
import math
import random
from dataclasses import dataclass

from scorer.lab.tray import Floor
from vision.lab.render.tray import Head
from vision.lab.room.sensor import Optics

LAMPLIGHT = Optics(shutter=1 / 20, tint=(0.5, 0.68, 0.82), blotches=0.9, smoothing=0.5)
_RINGS_FOR = 1.0  # seconds
_SKIDS_FOR = 0.25
_SPELL = 12.0  # seconds in which a head may come and go once


@dataclass(frozen=True)
class Room:
    """Lengths are in die edges."""

    optics: Optics = Optics()  # noqa: RUF009 - it is frozen
    lean: float = 0.0  # of the camera over the near wall, in radians
    head: float = 0.0  # the share of the time for which a head's shadow is about
    ringing: float = 0.0  # how far the picture swings when dice land or a button is pressed
    skid: float = 0.0  # how far the tray slides when dice are gathered
    hunting: float = 0.0  # the chance that the lens loses focus for a moment when dice land
    stutter: float = 0.0  # seconds of frames that are lost in a row, every few seconds
    seed: int = 0


class Disturbances:
    """The state of a room as time goes on. Points are x + yj."""

    def __init__(self, room: Room, floor: Floor) -> None:
        self._room, self._floor, self._rng = room, floor, random.Random(room.seed)
        self._pitch, self._swing = self._rng.uniform(4, 9), cmath.rect(1, self._rng.uniform(0, 7))
        self._jolted = self._hunted = self._skidded = -math.inf
        self._skid_from = self._skid_to = 0j

    def jolt(self, t: float, by_dice: bool) -> None:
        self._jolted = t
        if by_dice and self._rng.random() < self._room.hunting:
            self._hunted = t

    def drag(self, t: float) -> None:
        """The tray wanders, but never far from where it belongs."""
        step = complex(self._rng.gauss(0, 1), self._rng.gauss(0, 1)) * self._room.skid
        self._skid_from, self._skid_to = self.skid(t), 0.7 * self._skid_to + step
        self._skidded = t + 0.2

    def skid(self, t: float) -> complex:
        share = min(max((t - self._skidded) / _SKIDS_FOR, 0), 1)
        return self._skid_from + (self._skid_to - self._skid_from) * share

    def ringing(self, t: float) -> complex:
        age = t - self._jolted
        if not (self._room.ringing and 0 < age < _RINGS_FOR):
            return 0j
        wave = math.exp(-3.5 * age) * math.sin(math.tau * self._pitch * age)
        return self._room.ringing * wave * self._swing

    def blur(self, t: float) -> float:
        age = t - self._hunted
        return 0.12 * math.sin(math.pi * age / 1.2) if 0 < age < 1.2 else 0.0

    def loses_frame(self, t: float) -> bool:
        return t % 2.9 > 2.9 - self._room.stutter

    def head(self, t: float) -> Head | None:
        """It comes in from one side, sways about some place, and goes back."""
        if not self._room.head:
            return None
        spell, age = divmod(t, _SPELL)
        rng, floor = random.Random(self._room.seed + int(spell)), self._floor
        stay = min(self._room.head * rng.uniform(0.5, 1.5), 1) * (_SPELL - 2)
        age -= rng.uniform(2, _SPELL - stay)
        if not 0 < age < stay:
            return None
        radius, bearing = rng.uniform(3.5, 7), rng.uniform(0, math.tau)
        home, there = floor.edge(bearing, -radius - 5), floor.edge(bearing, rng.uniform(-2, 5))
        share = math.sin(min(age, stay - age, 1.2) / 1.2 * math.pi / 2)
        sway = cmath.rect(rng.uniform(0.2, 2.5), rng.uniform(0.5, 2) * age)
        at = home + (there + sway - home) * share
        return Head(at.real, at.imag, radius, rng.uniform(0.2, 0.55))
